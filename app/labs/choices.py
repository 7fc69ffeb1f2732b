"""The lab on choice architecture."""

from collections.abc import Sequence

from app.labs.page import Control, LabPage, Settings, tenths
from app.labs.simulator import Simulation
from engine.experiments.section import Chart, Table
from engine.labs.charts import feed_chart, order_chart
from engine.labs.choices import Feed, recommend
from engine.text import N_, Translate


def simulations(settings: Settings) -> list[Simulation]:
    return [(recommend, fixed, settings["fading"], settings["c"]) for fixed in (False, True)]


def figures(_: Translate, settings: Settings, feeds: Sequence[Feed]) -> list[Chart | Table]:
    lists = feed_chart(_, *feeds)
    return [
        lists,
        order_chart(_, settings["gap"], settings["left_bonus"]),
        Table(
            _("Three of 20 items shown a round, averaged over 20 runs"),
            [_("Items ranked by"), _("Best item first, last quarter"), _("Clicks lost")],
            [
                [series.label, f"{feed.settled:.0%}", f"{feed.clicks_lost:,.0f}"]
                for series, feed in zip(lists.series, feeds, strict=True)
            ],
        ),
    ]


PAGE = LabPage(
    title=N_("Choice architecture"),
    section="6",
    question=N_("Do people like it, or was it just on top?"),
    prose=N_(
        "The top of a list is seen most, so whatever lands there collects clicks and stays there, "
        "unless clicks are divided by how often an item was seen. Comparisons have the same flaw: "
        "a judge who leans to the left can make the better answer lose. Shuffling the sides "
        "removes nearly all of that bias."
    ),
    controls=(
        Control("fading", N_("Attention left at each next position"), tenths(2, 10), 0.5),
        Control("c", N_("UCB's optimism, c"), (0, 0.1, 0.5, 2), 0.5),
        Control("gap", N_("A's true lead over B"), tenths(0, 10), 0.3),
        Control("left_bonus", N_("The judge's lean to the left"), tenths(0, 10), 0.4),
    ),
    figures=figures,
    simulations=simulations,
)
