"""The process in which a strategy plays one block at home."""

import os
import signal
import sys
import threading
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray
from pathlib import Path
from typing import NoReturn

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
    """What the server's referee would have heard, in shared memory, where it outlives the child."""

    def __init__(self, work: Work) -> None:
        self.moves_made = RawArray("q", len(work.seeds))
        self.text = RawArray("c", work.limits.output_bytes + 1)
        self.text_length = RawArray("q", 1)

    def print(self, data: bytes) -> None:
        at = self.text_length[0]
        kept = data[: len(self.text) - at]
        self.text[at : at + len(kept)] = kept
        self.text_length[0] = at + len(kept)

    @property
    def output(self) -> bytes:
        return bytes(self.text[: self.text_length[0]])


def play_maps(
    work: Work, maps: Sequence[Map], first: int, pipe: Connection, ledger: Ledger, forked: bool
) -> None:
    """Send None when ready, then a Result for each map from `first`, up to a failure."""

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
    for at in range(first, len(maps)):
        result = _play(strategy, work, maps[at], at, ledger)
        pipe.send(result)
        if result.failure:
            break
    os._exit(0)


def _play(strategy: Strategy, work: Work, map_: Map, at: int, ledger: Ledger) -> Result:
    moves_made, look_up = ledger.moves_made, map_.reveal

    def reveal(place: int, visits: int) -> int:
        # The server hears of a game only at these moments, so after a crash it names this round.
        moves_made[at] = len(play.moves)
        return look_up(place, visits)

    play = work.game.start(map_.briefing, reveal)
    failure = strategy.play(work.game, play, luck_of(map_.seed))
    total = 0 if failure else play.total(map_)
    return Result(map_.seed, map_.family, map_.ceiling, total, move_array(play.moves), failure)


def _limit_memory(extra_bytes: int) -> None:
    """Only Linux enforces such a limit."""
    if sys.platform == "linux":
        import resource

        pages = int(Path("/proc/self/statm").read_bytes().split()[0])
        _, most = resource.getrlimit(resource.RLIMIT_AS)
        if most == resource.RLIM_INFINITY:
            limit = pages * resource.getpagesize() + extra_bytes
            resource.setrlimit(resource.RLIMIT_AS, (limit, most))
