"""The lab on demonstrating against teaching."""

from collections.abc import Sequence

from app.labs.page import Control, LabPage, Settings, tenths
from engine.draws import Floats
from engine.experiments.section import Chart, Series, Table
from engine.labs.charts import meetings_table
from engine.labs.teaching import lesson
from engine.text import N_, Translate


def actions_chart(_: Translate, title: str, person: Floats, payoffs: Floats) -> Chart:
    # Each goal is named with what the three actions pay for it.
    goals = [
        f"θ{number} ({a:g}, {b:g}, {c:g})" for number, (a, b, c) in enumerate(payoffs, start=1)
    ]
    return Chart(
        title,
        _("Goal (what A, B and C pay)"),
        _("Chance of the action, per cent"),
        [
            Series(action, goals, (100 * chances).tolist(), style="bars")
            for action, chances in zip("ABC", person.T, strict=True)
        ],
    )


def figures(_: Translate, settings: Settings, results: Sequence[object]) -> list[Chart | Table]:
    shown = lesson(**settings)
    return [
        actions_chart(_, _("What a demonstrator does"), shown.demonstrator, shown.payoffs),
        actions_chart(_, _("What a teacher does"), shown.teacher, shown.payoffs),
        meetings_table(_, shown),
    ]


PAGE = LabPage(
    title=N_("Demonstrating and teaching"),
    section="3",
    question=N_("Is the best action also the best lesson?"),
    prose=N_(
        "A is the best action for two different goals, so watching a demonstrator leaves the robot "
        "guessing, while a teacher gives up a little and shows B. A literal robot takes everyone "
        "for a demonstrator, and a pragmatic one for a teacher. The pragmatic robot learns more "
        "from a real teacher, but is sure and wrong when nobody meant to teach it."
    ),
    controls=(
        Control("zeal", N_("The teacher's effort, α"), [half / 2 for half in range(17)], 3),
        Control("temperature", N_("The demonstrator's carelessness"), [0.05, *tenths(1, 10)], 0.1),
        Control("second_best", N_("What B pays for goal θ2"), tenths(0, 10), 0.8),
    ),
    figures=figures,
)
