"""The lab on the off-switch game."""

from collections.abc import Sequence

from app.labs.page import Control, LabPage, Settings, tenths
from engine.experiments.section import Chart
from engine.labs.charts import asking_chart, learning_chart
from engine.text import N_, Translate


def figures(_: Translate, settings: Settings, results: Sequence[object]) -> list[Chart]:
    return [
        asking_chart(_, settings["spread"], settings["noise"]),
        learning_chart(_, settings["truth"], settings["noise"]),
    ]


PAGE = LabPage(
    title=N_("The off-switch game"),
    section="2",
    question=N_("Why would a robot let you switch it off?"),
    prose=N_(
        "A robot that is unsure whether its plan helps you can act, give up, or ask you first. "
        "If you stop only the bad plans, asking never loses, and it gains most when the robot is "
        "in doubt. If you sometimes press the wrong button, a robot that has learnt enough does "
        "better without you: its line falls below zero."
    ),
    controls=(
        Control("spread", N_("The robot's doubt, σ"), tenths(1, 20), 1),
        Control("noise", N_("The person's noise, τ"), tenths(0, 20), 0.5),
        Control("truth", N_("True worth of the plan it is learning"), tenths(-20, 20), 0.5),
    ),
    figures=figures,
)
