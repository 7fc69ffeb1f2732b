"""Table 1: how the best of K blocks grows with K. It is arithmetic, and plays no game."""

import math

from engine.experiments.section import Chart, Claim, Finding, Lab, Section, Series, Table
from engine.games.farm.experiments.paper import FARM, about

ALPHA = 1.5
LEAST = 50 * (ALPHA - 1) / ALPHA
FEE = 5
SIZES = (1, 2, 5, 10, 20, 40, 80)


def uniform_best(k: int) -> float:
    return 100 * k / (k + 1)


def pareto_best(k: int) -> float:
    power = 1 - 1 / ALPHA
    return LEAST * math.exp(math.lgamma(k + 1) + math.lgamma(power) - math.lgamma(k + power))


def uniform_total(k: int) -> float:
    return k * (50 - FEE) + (FARM.rounds - k) * uniform_best(k)


def expected_maxima(lab: Lab) -> Section:
    _ = lab.translate
    curves = {_("Uniform"): uniform_best, _("Pareto"): pareto_best}
    best, step = _("Expected best of K blocks"), _("Gain from one more block")
    rows = []
    for name, curve in curves.items():
        rows.append([f"{best} · {name}", *(f"{curve(k):.1f}" for k in SIZES)])
        rows.append([f"{step} · {name}", *(f"{curve(k + 1) - curve(k):.2f}" for k in SIZES)])
    ks = range(1, 101)
    eleventh = uniform_best(11) - uniform_best(10)
    return Section(
        _("The best of K blocks"),
        _("Paper, table %(number)s") % {"number": 1},
        [
            _(
                "Two distributions have the same mean, 50: a uniform one from 0 to 100, and a "
                "Pareto one with exponent 1.5. Exploring pays for as long as the best block seen "
                "keeps rising. These figures are exact. The expected total assumes a fee of 5, "
                "which we inferred from the paper's example."
            )
        ],
        [Table(best, ["K", *map(str, SIZES)], rows)],
        [Chart(best, "K", "", [Series(n, ks, [f(k) for k in ks]) for n, f in curves.items()])],
        [
            Claim(about(lab, best, "pareto", "K = 40"), 524, pareto_best(40), 0.5, 0),
            *(
                Claim(
                    about(lab, step, "pareto", f"K = {k}"),
                    theirs,
                    pareto_best(k + 1) - pareto_best(k),
                    0.05,
                )
                for k, theirs in ((1, 25), (40, 8.7))
            ),
            Finding(
                about(lab, step, "uniform", "K = 10") + ": < 1", eleventh < 1, f"{eleventh:.2f}"
            ),
            Claim(
                about(lab, _("Expected total"), "uniform", "K = 18"),
                18052,
                uniform_total(18),
                0.5,
                0,
            ),
        ],
    )
