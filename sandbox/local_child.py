"""The process in which a strategy plays one block at home."""

import os
import signal
import sys
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray, RawValue
from pathlib import Path
from typing import NoReturn

from engine.failure import Failure
from engine.game import Map
from engine.results import Result, move_array
from engine.seeds import luck_of
from engine.strategy.libraries import preload, tier_for
from engine.strategy.mistakes import OutOfTime
from engine.strategy.process import capture_prints, imitate_sandbox
from engine.strategy.runner import Strategy
from engine.work import Work

TIME_IS_UP = signal.SIGINT
"""The one signal that Windows can raise too."""


class Ledger:
    """What the child has done, in shared memory: that outlives it, and wakes nobody."""

    def __init__(self, work: Work) -> None:
        maps, self.decisions = len(work.seeds), work.game.decisions
        self.finished = RawValue("q")
        """The number of maps that are over."""
        self.totals = RawArray("q", maps)
        self.moves = RawArray("H", maps * self.decisions)
        self.moves_made = RawArray("q", maps)
        self.moves_heard = RawArray("q", maps)
        """Moves up to the latest one that revealed something."""
        self.text = RawArray("c", work.limits.output_bytes + 1)
        self.text_length = RawValue("q")

    def _moves_on(self, at: int) -> memoryview:
        start = at * self.decisions
        return memoryview(self.moves).cast("B").cast("H")[start : start + self.moves_made[at]]

    def record(self, at: int, moves: Sequence[int], total: int) -> None:
        self.totals[at], self.moves_made[at] = total, len(moves)
        self._moves_on(at)[:] = move_array(moves)

    def result(self, at: int, map_: Map, failure: Failure | None = None) -> Result:
        moves = move_array()
        moves.frombytes(self._moves_on(at).cast("B"))
        total = 0 if failure else self.totals[at]
        return Result(map_.seed, map_.family, map_.ceiling, total, moves, failure)

    def print(self, data: bytes) -> None:
        at = self.text_length.value
        kept = data[: len(self.text) - at]
        self.text[at : at + len(kept)] = kept
        self.text_length.value = at + len(kept)

    @property
    def output(self) -> bytes:
        return bytes(self.text[: self.text_length.value])


def play_maps(
    work: Work, maps: Sequence[Map], pipe: Connection, ledger: Ledger, forked: bool
) -> None:
    """Play the unfinished maps. Send None when ready, and at the end the failure, or None."""

    def out_of_time(*_: object) -> NoReturn:
        raise OutOfTime(f"{work.limits.seconds:g}")

    def relay() -> None:
        pipe.poll(None)
        signal.raise_signal(TIME_IS_UP)

    assert work.source is not None
    preload(tier_for(work.source))
    signal.signal(TIME_IS_UP, out_of_time)
    if not forked:  # Windows cannot signal another process, so the word comes down the pipe.
        threading.Thread(target=relay, daemon=True).start()
    os.dup2(1, 2)
    capture_prints(ledger.print, work.limits.output_bytes)
    _limit_memory(work.limits.memory_bytes)
    imitate_sandbox()
    strategy = Strategy(work.source)
    pipe.send(None)
    failure = None
    for at in range(ledger.finished.value, len(maps)):
        if failure := _play(strategy, work, maps[at], at, ledger):
            break
        ledger.finished.value = at + 1
    pipe.send(failure)
    os._exit(0)


def _play(strategy: Strategy, work: Work, map_: Map, at: int, ledger: Ledger) -> Failure | None:
    heard, look_up = ledger.moves_heard, map_.reveal

    def reveal(place: int, visits: int) -> int:
        # The server hears of a game only at these moments, so after a crash it names this round.
        heard[at] = len(play.moves)
        return look_up(place, visits)

    play = work.game.start(map_.briefing, reveal)
    failure = strategy.play(work.game, play, luck_of(map_.seed))
    ledger.record(at, play.moves, 0 if failure else play.total(map_))
    return failure


def _limit_memory(extra_bytes: int) -> None:
    """Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        _, most = resource.getrlimit(resource.RLIMIT_AS)
        if most == resource.RLIM_INFINITY:
            limit = pages * resource.getpagesize() + extra_bytes
            resource.setrlimit(resource.RLIMIT_AS, (limit, most))
