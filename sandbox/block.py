"""Refereeing one block: deal each map to a child, replay its moves, and believe nothing else."""

import os
import signal
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace

from engine.failure import Failure, checked_failure
from engine.game import IllegalMove, Map, Play
from engine.results import BlockResult, Result, move_array
from engine.seeds import luck_of
from engine.strategy.libraries import TIERS, tier_for
from engine.strategy.process import printed
from engine.work import Work
from sandbox import wire
from sandbox.cell import Cell
from sandbox.parents import WarmParent
from sandbox.setup import JudgeFault


class NeedsTier(Exception):
    """The strategy imports a library that its source does not name."""


class Block:
    def __init__(
        self,
        work: Work,
        maps: Sequence[Map],
        parents: Mapping[str, WarmParent],
        beat: Callable[[], None],
    ) -> None:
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
        self.committed: dict[int, list[int]] = {}
        """The moves made on each map so far. A child that starts over must make them again."""

    def play(self) -> BlockResult:
        while len(self.results) < len(self.maps):
            results, output, seconds = len(self.results), len(self.output), self.seconds
            try:
                self.play_until_failure()
            except NeedsTier as needs:
                self.tier = str(needs)
                del self.results[results:], self.output[output:]
                self.seconds = seconds
                continue
            if not self.limits.per_map:
                break
        text, cut = printed(bytes(self.output), self.limits.output_bytes)
        return BlockResult(tuple(self.results), text, cut, self.seconds)

    def play_until_failure(self) -> None:
        game, limits = self.game, self.limits
        orders = [self.source, game.name, game.parameters, self.limit, limits.output_bytes]
        opening = wire.message(orders)
        with Cell(self.parents[self.tier], limits, self.output, self.beat) as cell:
            for map_ in self.maps[len(self.results) :]:
                self.results.append(self.play_map(cell, map_, opening))
                if self.results[-1].failure:
                    return
                opening = b""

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
        cell.watch(self.limits.seconds - (0 if self.limits.per_map else self.seconds))
        cell.write(opening + wire.message([map_.briefing, luck_of(map_.seed)]))
        try:
            failure = self.follow(cell, play)
        finally:
            # Otherwise a restart would be a second try at a map that has been seen.
            earlier = self.committed.setdefault(len(self.results), play.moves)
            repeated = play.moves[: len(earlier)] == earlier
            if repeated:
                self.committed[len(self.results)] = play.moves
        if not (failure or repeated):
            failure = Failure("hidden_import", {"name": self.tier})
        total = 0 if failure else play.total(map_)
        return Result(map_.seed, map_.family, map_.ceiling, total, move_array(play.moves), failure)

    def follow(self, cell: Cell, play: Play) -> Failure | None:
        """Step through the child's moves to the end of the game, or to whatever stopped it."""
        failure, died, garbled = None, False, False
        try:
            mark, report = wire.read_game(cell.read, play.step, self.game.decisions)
            if mark != wire.FINISHED:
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
                raise NeedsTier(report)
            raise wire.Garbled
        try:
            failure = checked_failure(report)
        except ValueError:
            raise wire.Garbled from None
        if failure.round is None:
            return failure
        reached = min(self.game.first_decision + len(play.moves), self.game.rounds)
        return replace(failure, round=reached)
