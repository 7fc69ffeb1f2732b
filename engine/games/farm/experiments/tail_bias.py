"""Table 7: a fit to a small sample makes the tail beyond it look thin."""

from typing import Any

import numpy as np

from engine.experiments.section import Chart, Lab, Section, Series, Table
from engine.games.farm.experiments.paper import FARM, about, between, claim, ratio, seeds
from engine.games.farm.game import Farm
from engine.games.farm.rules import HUNDREDTHS
from engine.house import house_source

SIZES = (6, 8, 10, 15, 20, 30, 50, 80)
SHOWN = 15
ROUNDS_LEFT = 150
THEIR_MAPS = 150


def _measure(lab: Lab, family: str, estimate: Any) -> dict[int, Any]:
    """By sample size, three rows with a column for each map.

    They hold the estimate of g(y), the truth among the other blocks, and whether rule (1) decides
    alike on both.
    """
    maps = [Farm(family=family).make_map(seed) for seed in seeds(lab, 1000, 10)]
    measured = {}
    for size in SIZES:
        columns = []
        for map_ in maps:
            seen, others = np.split(np.array(map_.yields) / HUNDREDTHS, [size])
            guess, mean, below = estimate(family, seen.tolist(), FARM.blocks)
            truth = np.maximum(others - seen.max(), 0).mean()
            bar = (seen.max() - mean + map_.fee / HUNDREDTHS * (1 + below)) / (ROUNDS_LEFT - 1)
            columns.append((guess, truth, (guess > bar) == (truth > bar)))
        measured[size] = np.array(columns).T
    return measured


def tail_bias(lab: Lab) -> Section:
    _ = lab.translate
    predictor: dict[str, Any] = {}
    exec(house_source(FARM, "predictor") or "", predictor)
    measured = {family: _measure(lab, family, predictor["estimate"]) for family in FARM.families}
    bias = {
        family: {size: ratio(truth, guess) for size, (guess, truth, _alike) in sizes.items()}
        for family, sizes in measured.items()
    }
    title = _("True ÷ estimated gain")
    labels = {family: _(label) for family, label in FARM.families.items()}
    rows = []
    for family, sizes in measured.items():
        guess, truth, alike = sizes[SHOWN].mean(axis=1)
        cells = (f"{guess:.2f}", f"{truth:.2f}", f"{truth / guess:.2f}", f"{alike:.0%}")
        rows.append([labels[family], *cells])
    return Section(
        _("Small samples hide the tail"),
        _("Paper, table %(number)s") % {"number": 7},
        [
            _(
                "After n blocks, the predictor's uncorrected estimate of g(y), the expected gain "
                "over the best block, is set against the truth among the other blocks. Our copy of "
                "the paper lacks its table of estimators, so ours are rebuilt from its text, and "
                "their bias need not be the same."
            )
        ],
        [
            Table(
                _("After 15 blocks"),
                [_("Family"), _("Estimated gain"), _("True gain"), title, _("Same decision")],
                rows,
            )
        ],
        [
            Chart(
                title,
                _("Blocks explored"),
                "",
                [
                    Series(labels[family], SIZES, [values.mean() for values in sizes.values()])
                    for family, sizes in bias.items()
                ],
            )
        ],
        [
            *(
                claim(about(lab, title, "beta", f"n = {n}"), theirs, bias["beta"][n], THEIR_MAPS)
                for n, theirs in ((6, 6.0), (15, 2.8), (50, 1.5))
            ),
            *(
                between(
                    about(lab, title, family, f"n = {SHOWN}"),
                    low,
                    high,
                    bias[family][SHOWN],
                    THEIR_MAPS,
                )
                for family, low, high in (
                    ("lognormal", 1.5, 1.9),
                    ("pareto", 2.5, 3.0),
                    ("uniform", 0.8, 1.2),
                    ("normal", 0.8, 1.2),
                    ("bimodal", 0.8, 1.2),
                )
            ),
        ],
    )
