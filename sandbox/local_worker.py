"""A warm process that makes the maps, starts a fresh child for each block and keeps its clock."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache

from engine.failure import Failure
from engine.game import Game, Map
from engine.results import BlockResult, Result, move_array
from engine.strategy.libraries import preload, tier_for
from engine.strategy.process import printed
from engine.work import Work
from sandbox.clock import Clock
from sandbox.local_child import TIME_IS_UP, Ledger, play_maps

WINDOWS_FAULTS = 0xC0000000
HEARTBEAT = 0.05
GRACE = 0.25
"""Seconds that an overdue child gets for saying which line it is on."""


def serve(start_method: str) -> None:
    """Answer pickled work on standard input until the other end hangs up."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def reply(block: BlockResult | None = None) -> None:
        try:
            pickle.dump(block, replies)
            replies.flush()
        except OSError:
            raise EOFError from None

    with contextlib.suppress(EOFError):
        while True:
            reply(play_block(pickle.load(requests), start_method, heartbeat=reply))
    os._exit(0)  # Tearing NumPy down politely would only keep the user waiting.


def play_block(work: Work, start_method: str, heartbeat: Callable[[], None]) -> BlockResult:
    maps = _maps(work.game, work.seeds)
    if work.source is None:
        return BlockResult(tuple(_oracle(work.game, map_) for map_ in maps))
    if start_method == "fork":
        preload(tier_for(work.source))
    ledger = Ledger(work)
    results: list[Result] = []
    seconds = 0.0
    while len(results) < len(maps):
        with contextlib.closing(_Child(work, maps, len(results), ledger, start_method)) as child:
            results += child.results(heartbeat)
        seconds += child.seconds
        if not work.limits.per_map:
            break
    return BlockResult(tuple(results), *printed(ledger.output, work.limits.output_bytes), seconds)


@lru_cache(maxsize=1)
def _maps(game: Game, seeds: tuple[str, ...]) -> list[Map]:
    return [game.make_map(seed) for seed in seeds]


def _oracle(game: Game, map_: Map) -> Result:
    moves = game.oracle(map_)
    return Result(map_.seed, map_.family, map_.ceiling, game.total(map_, moves), move_array(moves))


class _WallClock:
    """For systems that do not tell how long a process has waited for a core."""

    def __init__(self) -> None:
        self.start = time.monotonic()

    def running(self) -> float:
        return time.monotonic() - self.start

    def lap(self) -> float:
        charge = self.running()
        self.start += charge
        return charge

    def close(self) -> None:
        """It holds nothing."""


class _Child:
    """Plays the maps from `first`, until they run out or one fails."""

    def __init__(
        self, work: Work, maps: Sequence[Map], first: int, ledger: Ledger, start_method: str
    ) -> None:
        self.work, self.maps, self.first, self.ledger = work, maps, first, ledger
        self.forked = start_method == "fork"
        self.seconds = 0.0
        self.pipe, childs_end = multiprocessing.Pipe()
        self.process = multiprocessing.get_context(start_method).Process(  # type: ignore[attr-defined]
            target=play_maps, args=(work, maps, first, childs_end, ledger, self.forked)
        )
        self.process.start()
        childs_end.close()
        self.pipe.recv()  # It has its libraries, which the server does not charge for either.
        as_server = self.forked and sys.platform == "linux"
        self.clock = Clock(self.process.pid) if as_server else _WallClock()

    def results(self, heartbeat: Callable[[], None]) -> Iterator[Result]:
        limits = self.work.limits
        for at in range(self.first, len(self.maps)):
            allowed = limits.seconds - (0 if limits.per_map else self.seconds)
            result = self.answer(allowed, heartbeat)
            charge = self.clock.lap()
            self.seconds += charge
            if result is None or (charge > allowed and not _timed_out(result)):
                result = self.stopped(at, result, overdue=charge > allowed)
            yield result
            if result.failure:
                return

    def answer(self, allowed: float, heartbeat: Callable[[], None]) -> Result | None:
        """The next result, or None if the child has died or will not stop."""
        while not self.pipe.poll(HEARTBEAT):
            if self.clock.running() > allowed:
                if self.forked:
                    os.kill(self.process.pid, TIME_IS_UP)
                else:
                    self.pipe.send(None)
                if not self.pipe.poll(GRACE):
                    return None
                break
            heartbeat()
        try:
            result: Result = self.pipe.recv()
        except (EOFError, OSError):
            return None
        return result

    def stopped(self, at: int, late: Result | None, overdue: bool) -> Result:
        """The server's verdict on a child that did not report its own failure."""
        made = len(late.moves) if late else self.ledger.moves_made[at]
        after = {"round": str(self.work.game.first_decision - 1 + made)}
        if overdue:
            failure = Failure(
                "timeout_after", {"seconds": f"{self.work.limits.seconds:g}", **after}
            )
        else:
            self.process.join(GRACE)
            failure = _crash(self.process.exitcode or 0, after)
        map_ = self.maps[at]
        return Result(map_.seed, map_.family, map_.ceiling, 0, move_array(), failure)

    def close(self) -> None:
        self.clock.close()
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()


def _timed_out(result: Result) -> bool:
    return result.failure is not None and result.failure.kind == "timeout"


def _crash(code: int, after: dict[str, str]) -> Failure:
    if code < 0:
        return Failure("signal", {"signal": signal.strsignal(-code) or str(-code), **after})
    if code >= WINDOWS_FAULTS:
        return Failure("signal", {"signal": hex(code), **after})
    return Failure("exited", after)
