"""The process in which a strategy plays one block at home."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module
from multiprocessing.connection import Connection
from multiprocessing.sharedctypes import RawArray
from pathlib import Path

from engine.game import Map
from engine.results import Result, move_array
from engine.seeds import luck_of
from engine.strategy.runner import Strategy
from engine.work import Work

_SCIPY = ("stats", "special", "optimize", "integrate", "interpolate", "linalg")


def preload(source: str) -> None:
    """Import the slow modules that a source names, which the server has ready before it starts."""
    if "scipy" in source:
        for name in _SCIPY:
            if name in source:
                import_module(f"scipy.{name}")


class Ledger:
    """The round reached and the text printed, in shared memory, where they outlive the child."""

    def __init__(self, output_bytes: int) -> None:
        self.counts = RawArray("q", 2)
        self.printed = RawArray("c", output_bytes)

    @property
    def round(self) -> int:
        return int(self.counts[0])

    def reach(self, round_: int) -> None:
        self.counts[0] = round_

    def print(self, data: bytes) -> None:
        at = self.counts[1]
        kept = data[: max(0, len(self.printed) - at)]
        self.printed[at : at + len(kept)] = kept
        self.counts[1] = at + len(data)

    def output(self) -> tuple[str, bool]:
        """The text, and whether it was cut."""
        size = self.counts[1]
        return bytes(self.printed[:size]).decode(errors="replace"), size > len(self.printed)


class _Printer(io.RawIOBase):
    def __init__(self, ledger: Ledger) -> None:
        self.ledger = ledger

    def writable(self) -> bool:
        return True

    def write(self, data: bytes) -> int:  # type: ignore[override]
        self.ledger.print(bytes(data))
        return len(data)


def play_maps(work: Work, maps: Sequence[Map], pipe: Connection, ledger: Ledger) -> None:
    """Send None when ready, then a Result for each map, up to the first failure."""
    assert work.source is not None
    preload(work.source)
    _limit_memory(work.limits.memory_bytes)
    os.dup2(1, 2)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        _Printer(ledger), "utf-8", "backslashreplace", newline="\n", write_through=True
    )
    strategy = Strategy(work.source)
    ledger.reach(0)
    pipe.send(None)
    for map_ in maps:
        result = _play(strategy, work, map_, ledger)
        ledger.reach(0)
        pipe.send(result)
        if result.failure:
            break
    os._exit(0)


def _play(strategy: Strategy, work: Work, map_: Map, ledger: Ledger) -> Result:
    game = work.game

    def reveal(place: int, visits: int) -> int:
        # The server hears of a game only at these moments, so it names the same round.
        ledger.reach(game.first_decision + len(play.moves) - 1)
        return map_.reveal(place, visits)

    play = game.start(map_.briefing, reveal)
    failure = strategy.play(game, play, luck_of(map_.seed))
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
