"""Refereeing one block: deal each map to a child, replay its moves, and believe nothing else."""

import os
import signal
from collections.abc import Callable, Mapping, Sequence
from contextlib import ExitStack
from dataclasses import replace

from engine.failure import Failure, checked_failure
from engine.game import IllegalMove, Map, Play
from engine.results import BatchResult, Result, move_array
from engine.seeds import luck_of
from engine.strategy.libraries import TIERS, tier_for
from engine.strategy.process import printed
from engine.work import Work
from sandbox import wire
from sandbox.cell import Cell
from sandbox.kept import KeptChild
from sandbox.parents import WarmParent
from sandbox.setup import JudgeFault
from sandbox.table import Table

SIDE_BY_SIDE_SECONDS = 0.5


class StartOver(Exception):
    """This child cannot go on, though its strategy has not failed. A fresh one retraces it."""


class Block:
    def __init__(
        self,
        work: Work,
        maps: Sequence[Map],
        parents: Mapping[str, WarmParent],
        kept: KeptChild,
        beat: Callable[[], None],
    ) -> None:
        self.work = work
        self.kept = kept
        self.source = work.source or ""
        self.game = work.game
        self.limits = work.limits
        self.maps = maps
        self.parents = parents
        self.beat = beat
        self.tier = tier_for(self.source)
        self.results: list[Result] = []
        self.output = bytearray()
        self.seconds = 0.0
        self.first_attempt = True
        self.last_mark = wire.FAILED
        self.recorded: dict[int, list[int]] = {}
        """The moves made on each map so far. A child that starts over must make them again."""

    def play(self) -> BatchResult:
        while len(self.results) < len(self.maps):
            results, output, seconds = len(self.results), len(self.output), self.seconds
            try:
                self.play_until_failure()
            except StartOver:
                del self.results[results:], self.output[output:]
                self.seconds = seconds
                continue
            finally:
                self.first_attempt = False
            if not self.limits.per_map:
                break
        text, cut = printed(bytes(self.output), self.limits.output_bytes)
        return BatchResult(tuple(self.results), text, cut, self.seconds)

    def play_until_failure(self) -> None:
        game, limits = self.game, self.limits
        orders = [self.source, game.name, game.parameters, self.limit, limits.output_bytes]
        opening = wire.message(orders)
        with ExitStack() as closing:
            if cell := self.kept.take(self.work, closing):
                return self.play_rest_side_by_side(cell, closing)
            cell = Cell(self.parents[self.tier], limits, self.output, self.beat)
            closing.enter_context(cell)
            for map_ in self.maps[len(self.results) :]:
                if len(self.results) == 1 and self.suits_side_by_side():
                    return self.play_rest_side_by_side(cell, closing)
                self.results.append(self.play_map(cell, map_, opening))
                if self.results[-1].failure:
                    break
                opening = b""
        return None

    def suits_side_by_side(self) -> bool:
        """The first map tells. It is tried once: a child that starts over plays in order."""
        quick = self.seconds * len(self.maps) < SIDE_BY_SIDE_SECONDS / 2
        return quick and self.last_mark == wire.FINISHED_APART and self.first_attempt

    def play_rest_side_by_side(self, cell: Cell, closing: ExitStack) -> None:
        """All of them within the time that any one may take, or else they start over."""
        game, first = self.game, len(self.results)
        maps = self.maps[first:]
        table = Table(game, maps, cell)
        cell.watch(min(SIDE_BY_SIDE_SECONDS, self.seconds_left))
        cell.write(wire.message({"briefings": [map_.briefing for map_ in maps]}))
        try:
            mark, _ = wire.read_game(table.read, table.step, len(maps) * game.decisions)
        except (EOFError, wire.Garbled, IllegalMove):
            mark = wire.FAILED
        self.seconds += cell.lap()
        if mark != wire.FINISHED or cell.overdue:
            self.recorded.update(enumerate((play.moves for play in table.plays), start=first))
            raise StartOver
        self.results += map(_result, maps, table.plays)
        self.kept.keep(self.work, cell, closing)

    @property
    def seconds_left(self) -> float:
        return self.limits.seconds - (0 if self.limits.per_map else self.seconds)

    @property
    def limit(self) -> str:
        return f"{self.limits.seconds:g}"

    def play_map(self, cell: Cell, map_: Map, opening: bytes) -> Result:
        write, to_child, pack, look_up = os.write, cell.to_child, wire.OUTCOME.pack, map_.reveal

        def reveal(place: int, visits: int) -> int:
            outcome = look_up(place, visits)
            write(to_child, pack(outcome))
            return outcome

        play = self.game.start(map_.briefing, reveal)
        recorded = self.recorded.get(len(self.results), [])
        cell.watch(self.seconds_left)
        cell.write(opening + wire.message([map_.briefing, luck_of(map_.seed), recorded]))
        try:
            failure = self.follow(cell, play)
        finally:
            # Otherwise starting over would be a second try at a map that has been seen.
            retraced = play.moves[: len(recorded)] == recorded
            if retraced:
                self.recorded[len(self.results)] = play.moves
        if not (failure or retraced):
            failure = Failure("protocol", {"round": str(self.game.rounds)})
        return _result(map_, play, failure)

    def follow(self, cell: Cell, play: Play) -> Failure | None:
        """Step through the child's moves to the end of the game, or to whatever stopped it."""
        failure, died, garbled = None, False, False
        try:
            mark, report = wire.read_game(cell.read, play.step, self.game.decisions)
            self.last_mark = mark
            if mark >= wire.FAILED:
                failure = self.hear(mark, report, play)
        except (EOFError, BrokenPipeError):
            died = True
        except (wire.Garbled, IllegalMove):
            garbled = True
        self.seconds += cell.lap()

        if not (cell.overdue or died or garbled):
            return failure
        after = {"round": str(self.game.first_decision - 1 + len(play.moves))}
        if cell.overdue:
            if failure and failure.cause == "timeout":
                return replace(failure, details={"seconds": self.limit})
            return Failure("timeout_after", {"seconds": self.limit, **after})
        if garbled:
            return Failure("protocol", after)
        code = cell.exit_code()
        if code == -signal.SIGKILL:
            raise JudgeFault("A child was killed from outside, perhaps for want of memory.")
        if code >= 0:
            return Failure("exited", after)
        return Failure("signal", {"signal": signal.strsignal(-code) or str(-code), **after})

    def hear(self, mark: int, report: object, play: Play) -> Failure:
        tiers = list(TIERS)
        if mark == wire.NEEDS:
            if report in tiers[tiers.index(self.tier) + 1 :]:
                self.tier = str(report)  # It imports a library that its source does not name.
                raise StartOver
            raise wire.Garbled
        try:
            failure = checked_failure(report)
        except ValueError:
            raise wire.Garbled from None
        if failure.round is None:
            return failure
        reached = min(self.game.first_decision + len(play.moves), self.game.rounds)
        return replace(failure, round=reached)


def _result(map_: Map, play: Play, failure: Failure | None = None) -> Result:
    total = 0 if failure else play.total(map_)
    return Result(map_.seed, map_.family, map_.ceiling, total, move_array(play.moves), failure)
