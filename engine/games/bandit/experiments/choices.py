"""The lecture's position bias and order effect (section 6)."""

from engine.experiments.section import Finding, Lab, Section
from engine.labs.charts import feed_chart, order_chart
from engine.labs.choices import estimated_gaps, recommend

ROUNDS = 20_000
GAP, LEFT_BONUS = 0.3, 0.4
# A gap estimated from the lecture's 5,000 comparisons has about this standard error.
GAP_ERROR = 2 / 5000**0.5


def choice_architecture(lab: Lab) -> Section:
    _ = lab.translate
    rounds = min(lab.scaled(ROUNDS, least=ROUNDS // 2), ROUNDS)
    naive, corrected = (recommend(each, rounds=rounds) for each in (False, True))
    _left, right, shuffled = estimated_gaps(GAP, LEFT_BONUS)
    return Section(
        _("Choice architecture"),
        _("Lecture, section %(number)s") % {"number": "6"},
        [
            _(
                "The appeal of the lecture's 20 items is not known, so only the direction can be "
                "compared. Ours runs evenly from 0.05 to 0.5. Uncorrected, the lecture's best "
                "item comes first in about one round in ten."
            )
        ],
        charts=[feed_chart(_, naive, corrected), order_chart(_, GAP, LEFT_BONUS)],
        claims=[
            Finding(
                _("Only the corrected list steadily puts the best item first"),
                naive.settled < 0.5 and corrected.settled > 0.9,
                f"{naive.settled:.0%} → {corrected.settled:.0%}",
            ),
            Finding(
                _("Always putting the better answer on the right flips the sign"),
                right < 0,
                f"{GAP} → {right:.3f}",
            ),
            Finding(
                _("Shuffling cancels the order effect"),
                abs(shuffled - GAP) < GAP_ERROR,
                f"{GAP} → {shuffled:.3f}",
            ),
        ],
    )
