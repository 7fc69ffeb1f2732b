"""What `nodefarm sweep` shows."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from app.student.bench.compare import difference_data, verdict
from app.terminal import _
from engine.bench import Trial
from engine.bench_sweep import Value
from engine.experiments.section import Chart, Table
from engine.experiments.tables import plus_minus, series_of
from engine.statistics import estimate, paired_difference
from engine.text import Translate


@dataclass(frozen=True)
class Swept:
    constant: str
    values: Sequence[Value]
    variants: Sequence[Trial]
    best: int
    fresh: Trial
    """The best value, on maps that had no part in choosing it."""
    unchanged: Trial
    """The file as it is, on those maps."""

    @property
    def trials(self) -> list[Trial]:
        return [*self.variants, self.fresh]

    def data(self) -> dict[str, Any]:
        rows = [
            {"value": value} | _figures(trial)
            for value, trial in zip(self.values, self.variants, strict=True)
        ]
        gap = paired_difference(self.fresh.shares, self.unchanged.shares)
        return {
            "name": self.unchanged.name,
            "constant": self.constant,
            "values": rows,
            "best": rows[self.best],
            "fresh": _figures(self.fresh)
            | {"unchanged": _figures(self.unchanged), "difference": difference_data(gap)},
        }

    def parts(self) -> Iterator[Table | str]:
        best = self.variants[self.best]
        yield Table(
            self.unchanged.name,
            [
                self.constant,
                _("Mean share (percent)"),
                _("Less the best"),
                _(self.trials[0].game.visited_label),
            ],
            [
                [
                    str(value),
                    plus_minus(estimate(trial.percent), ".2f"),
                    _("the best")
                    if trial is best
                    else plus_minus(paired_difference(trial.percent, best.percent), "+.2f"),
                    f"{trial.visited.mean():.1f}",
                ]
                for value, trial in zip(self.values, self.variants, strict=True)
            ],
        )
        yield _(
            "The best is %(best)s, with a mean share of %(share)s percent. On %(maps)s fresh maps, "
            "which had no part in choosing it, it has %(fresh)s, and the file as it is has "
            "%(unchanged)s."
        ) % {
            "best": best.name,
            "share": f"{best.percent.mean():.2f}",
            "maps": len(self.fresh.results),
            "fresh": plus_minus(estimate(self.fresh.percent), ".2f"),
            "unchanged": f"{self.unchanged.percent.mean():.2f}",
        }
        yield verdict(self.fresh, self.unchanged)
        if len(self.values) > 1 and self.best in (0, len(self.values) - 1):
            yield _("The best value is at the edge of the range, so a better one may lie beyond.")

    def charts(self, _: Translate) -> list[Chart]:
        curve = [estimate(trial.percent) for trial in self.variants]
        fresh = [estimate(self.fresh.percent)]
        series = [
            series_of(_("The maps of the sweep"), self.values, curve),
            series_of(_("The best value, on fresh maps"), [self.values[self.best]], fresh, "dots"),
        ]
        return [Chart(self.unchanged.name, self.constant, _("Mean share (percent)"), series)]


def _figures(trial: Trial) -> dict[str, Any]:
    shares = estimate(trial.shares)
    return {
        "mean_share": shares.mean,
        "standard_error": shares.error,
        "failures": len(trial.failed),
    }
