"""What `nodefarm play --trace` shows: one game, round by round."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate, groupby
from typing import Any

from app.student.bench.outcome import amount
from app.student.bench.play import Played
from app.terminal import _
from engine.bench import Trial
from engine.experiments.section import Chart, Series, Table
from engine.game import Map, Turn
from engine.text import Translate


@dataclass(frozen=True)
class Traced:
    trial: Trial

    @property
    def trials(self) -> list[Trial]:
        return [self.trial]

    @cached_property
    def map(self) -> Map:
        return self.trial.game.make_map(self.trial.results[0].seed)

    @cached_property
    def turns(self) -> list[Turn]:
        return self.trial.game.turns(self.map, self.trial.results[0].moves)

    @cached_property
    def scores(self) -> list[int]:
        return list(accumulate(turn.gain - turn.fee for turn in self.turns))

    @property
    def gap(self) -> dict[str, int]:
        [result] = self.trial.results
        return {} if result.failure else self.trial.game.gap(self.map, result.moves)

    def data(self) -> dict[str, Any]:
        scale = self.trial.game.scale
        return Played(self.trial, as_upload=False).data() | {
            "turns": [
                vars(turn)
                | {"gain": turn.gain / scale, "fee": turn.fee / scale, "score": score / scale}
                for turn, score in zip(self.turns, self.scores, strict=True)
            ],
            "gap": {part: units / scale for part, units in self.gap.items()},
        }

    def parts(self) -> Iterator[Table | str]:
        trial, [result] = self.trial, self.trial.results
        yield self.by_round()
        if self.gap:
            yield Table(
                _("What separates the total from the ceiling"),
                [_("Cause"), _("Amount"), _("Share")],
                [
                    [_(part), amount(trial, units), f"{units / result.ceiling:.1%}"]
                    for part, units in self.gap.items()
                ],
            )
        yield _("Total %(total)s, which is %(share)s of the ceiling, %(ceiling)s.") % {
            "total": amount(trial, result.total),
            "share": f"{result.share:.1%}",
            "ceiling": amount(trial, result.ceiling),
        }

    def title(self, _: Translate) -> str:
        seed = _("seed %(seed)s") % {"seed": self.map.seed}
        return f"{self.trial.name}, {seed}, {_(self.trial.game.families[self.map.family])}"

    def by_round(self) -> Table:
        """Rounds in a row that are all alike share a line."""
        trial = self.trial
        outcomes = any(turn.outcome is not None for turn in self.turns)
        rows = []
        previous = None
        for turn, alike in groupby(self.turns, key=lambda turn: replace(turn, round=0)):
            first, *later = (each.round for each in alike)
            moved = _("stay") if turn.place == previous else _("return")
            previous = turn.place
            rows.append(
                [
                    f"{first}-{later[-1]}" if later else str(first),
                    _("explore") if turn.explored else moved,
                    str(turn.place),
                    amount(trial, turn.gain),
                    str(turn.outcome) if outcomes else amount(trial, turn.fee),
                    amount(trial, self.scores[first + len(later) - 1]),
                ]
            )
        seen = _("Outcome") if outcomes else _("Fee")
        return Table(
            self.title(_),
            [_("Round"), _("Move"), _("Index"), _("Gain"), seen, _("Total")],
            rows,
        )

    def charts(self, _: Translate) -> list[Chart]:
        game = self.trial.game

        def dots(label: str, turns: list[Turn]) -> Series:
            gains = [turn.gain / game.scale for turn in turns]
            return Series(label, [turn.round for turn in turns], gains, style="dots")

        best = self.map.ceiling / game.rounds / game.scale
        series = [
            dots(_("First visit"), [turn for turn in self.turns if turn.explored]),
            dots(_("Later visit"), [turn for turn in self.turns if not turn.explored]),
            Series(_("Ceiling"), [1, game.rounds], [best, best], style="dashed"),
        ]
        return [Chart(self.title(_), _("Round"), _("Gain"), series)]
