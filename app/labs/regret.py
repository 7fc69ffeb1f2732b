"""The lab on bandit regret."""

from collections.abc import Mapping, Sequence
from math import log

import numpy as np

from app.labs.page import Control, LabPage, Settings
from app.labs.simulator import Simulation
from engine.experiments.section import Chart, Series, Table
from engine.labs.charts import regret_chart, rule_label
from engine.labs.regret import PROBLEMS, Rule, Runs, simulate
from engine.text import N_, Translate


def rules(settings: Settings) -> list[tuple[Rule, float]]:
    return [
        ("greedy", 0),
        ("ucb", settings["c"]),
        ("epsilon-greedy", settings["epsilon"]),
        ("decaying-epsilon", 5),
        ("explore-first", settings["m"]),
    ]


def simulations(settings: Settings) -> list[Simulation]:
    return [(simulate, settings["problem"], *rule, settings["steps"]) for rule in rules(settings)]


def favourites_chart(_: Translate, problem: str, results: Mapping[str, Runs]) -> Chart:
    means = np.array(PROBLEMS[problem])
    distinct = np.unique(means)
    arms = [f"{mean:g}" for mean in distinct]

    def favourites(runs: Runs) -> list[float]:
        chosen = means[runs.pulls.argmax(axis=1)]
        return [100 * float((chosen == mean).mean()) for mean in distinct]

    return Chart(
        _("The arm that a run pulled most"),
        _("The arm's true mean"),
        _("Per cent of runs"),
        [Series(label, arms, favourites(runs), style="bars") for label, runs in results.items()],
    )


def figures(_: Translate, settings: Settings, results: Sequence[Runs]) -> list[Chart | Table]:
    problem, steps = settings["problem"], settings["steps"]
    labels = [rule_label(_, *rule) for rule in rules(settings)]
    labelled = dict(zip(labels, results, strict=True))
    rows = [
        [
            label,
            f"{runs.curve[-1]:,.1f}",
            f"{runs.curve[-1] / log(steps):.2f}",
            f"{runs.pulls[:, -1].mean() / steps:.0%}",
        ]
        for label, runs in labelled.items()
    ]
    return [
        regret_chart(_, problem, labelled),
        favourites_chart(_, problem, dict(list(labelled.items())[:2])),
        Table(
            _("At the end, averaged over 100 runs"),
            [_("Strategy"), _("Regret"), _("Regret ÷ ln T"), _("Pulls of the best arm")],
            rows,
        ),
    ]


PAGE = LabPage(
    title=N_("Bandit regret"),
    section="5",
    question=N_("Why does greedy get stuck?"),
    prose=N_(
        "Regret is what you lose against always pulling the best arm. Greedy may never go back to "
        "an arm that began unluckily, so many runs stay on a worse one, and ε-greedy never stops "
        "wandering: both lose at a steady rate. UCB retries an arm only while it might still be "
        "the best, so its curve flattens, though very late when the arms are close."
    ),
    controls=(
        Control("problem", N_("Problem"), ("easy", "hard"), "easy", (N_("Easy"), N_("Hard"))),
        Control("steps", N_("Steps"), (1000, 10_000, 100_000), 10_000),
        Control("c", N_("UCB's optimism, c"), (0.05, 0.1, 0.25, 0.5, 1, 2), 0.5),
        Control("epsilon", N_("Random pulls, ε"), (0.01, 0.02, 0.05, 0.1, 0.2, 0.5), 0.1),
        Control("m", N_("Pulls of each arm first, m"), (5, 10, 20, 50, 100, 200), 20),
    ),
    figures=figures,
    simulations=simulations,
)
