"""The lecture's two assistance games (sections 2 and 3)."""

import numpy as np

from engine.experiments.section import Finding, Lab, Section
from engine.games.bandit.experiments.claims import printed
from engine.labs.charts import asking_chart, learning_chart, meetings_table
from engine.labs.off_switch import incentive, incentive_while_learning
from engine.labs.teaching import lesson

ROUNDING = 1e-9


def off_switch(lab: Lab) -> Section:
    _ = lab.translate
    means = np.linspace(-3, 3, 61)
    spreads = (0.1, 0.5, 1, 2)
    rational = np.array([incentive(means, spread) for spread in spreads])
    both = np.vstack([rational, *(incentive(means, spread, noise=0.5) for spread in spreads)])
    lowest, lopsided = float(rational.min()), float(abs(both - both[:, ::-1]).max())
    sure = float(incentive(0.5, spread=0.1, noise=0.5))
    early, late = incentive_while_learning([1, 50], truth=0.5, noise=0.5).tolist()
    return Section(
        _("The off-switch game"),
        _("Lecture, section %(number)s") % {"number": "2"},
        [
            _(
                "A robot is unsure what its plan is worth to a person. It can act, give up, or "
                "ask first and let the person switch it off."
            )
        ],
        charts=[asking_chart(_, spread=1, noise=0.5), learning_chart(_, truth=0.5, noise=0.5)],
        claims=[
            printed(_("Gain from asking at μ = 0, σ = 1"), 0.399, float(incentive(0, 1)), 3),
            Finding(
                _("Asking a rational person never loses"), lowest > -ROUNDING, f"min = {lowest:.3f}"
            ),
            Finding(_("The gain is symmetric in μ"), lopsided < ROUNDING, f"Δ ≤ {lopsided:.0e}"),
            Finding(
                _("A sure robot loses by asking a noisy person"),
                sure < 0,
                f"μ = 0.5, σ = 0.1, τ = 0.5: {sure:.3f}",
            ),
            Finding(
                _("Asking fades as the robot learns"), late < early, f"{early:.3f} → {late:.3f}"
            ),
        ],
    )


def teaching(lab: Lab) -> Section:
    _ = lab.translate
    shown = lesson()
    plain = shown.meeting(shown.demonstrator, shown.demonstrator)
    taught = shown.meeting(shown.teacher, shown.demonstrator)
    understood = shown.meeting(shown.teacher, shown.teacher)
    misread = shown.meeting(shown.demonstrator, shown.teacher)
    return Section(
        _("Demonstrating and teaching"),
        _("Lecture, section %(number)s") % {"number": "3"},
        [
            _(
                "The lecture's payoffs are missing from our copy. These are rebuilt, for actions "
                "A, B and C: θ1 = (1, 0, 0.6), θ2 = (1, 0.8, 0), θ3 = (0, 0.6, 1), with α = 3."
            )
        ],
        tables=[meetings_table(_, shown)],
        claims=[
            printed(_("Right guess, from a demonstrator"), 0.69, plain.right, 2),
            printed(_("Right guess, from a teacher"), 0.95, taught.right, 2),
            printed(_("A literal robot's confidence"), 0.77, taught.confidence, 2),
            printed(_("A pragmatic robot's confidence"), 0.92, understood.confidence, 2),
            printed(_("The teacher's cost"), 0.058, taught.cost, 3),
            printed(
                _("Confidently wrong: pragmatic"), 30.6, 100 * misread.confidently_wrong, 1, "%"
            ),
            printed(_("Confidently wrong: literal"), 1.2, 100 * plain.confidently_wrong, 1, "%"),
        ],
    )
