"""A warm process that starts a fresh child for each block, and keeps its clock."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Sequence

from engine.failure import Failure
from engine.game import Game, Map
from engine.results import BatchResult, Result, move_array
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
    """Answer pickled work and its maps on standard input until the other end hangs up."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def reply(block: BatchResult | None = None) -> None:
        try:
            pickle.dump(block, replies)
            replies.flush()
        except OSError:
            raise EOFError from None

    with contextlib.suppress(EOFError):
        while True:
            work, maps = pickle.load(requests), pickle.load(requests)
            reply(play_block(work, maps, start_method, heartbeat=reply))
    os._exit(0)  # Tearing libraries down politely would only keep the user waiting.


def play_block(
    work: Work, maps: Sequence[Map], start_method: str, heartbeat: Callable[[], None]
) -> BatchResult:
    if work.source is None:
        return BatchResult(tuple(_oracle(work.game, map_) for map_ in maps))
    if start_method == "fork":
        preload(tier_for(work.source))
    ledger = Ledger(work)
    failures: dict[int, Failure] = {}
    seconds = 0.0
    while ledger.finished.value < len(maps) and (work.limits.per_map or not failures):
        with contextlib.closing(_Child(work, maps, ledger, start_method)) as child:
            failure = child.follow(heartbeat)
        seconds += child.seconds
        if failure:
            failures[child.at] = failure
            ledger.finished.value = child.at + 1
    results = (ledger.result(at, maps[at], failures.get(at)) for at in range(ledger.finished.value))
    return BatchResult(tuple(results), *printed(ledger.output, work.limits.output_bytes), seconds)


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
    """Plays the unfinished maps, until they run out or one fails."""

    def __init__(self, work: Work, maps: Sequence[Map], ledger: Ledger, start_method: str) -> None:
        self.work, self.ledger = work, ledger
        self.forked = start_method == "fork"
        self.at: int = ledger.finished.value
        """The map that it was last seen on."""
        self.seconds = 0.0
        self.pipe, childs_end = multiprocessing.Pipe()
        self.process = multiprocessing.get_context(start_method).Process(  # type: ignore[attr-defined]
            target=play_maps, args=(work, maps, childs_end, ledger, self.forked)
        )
        self.process.start()
        childs_end.close()
        self.pipe.recv()  # It has its libraries, which the server does not charge for either.
        as_server = self.forked and sys.platform == "linux"
        self.clock = Clock(self.process.pid) if as_server else _WallClock()

    def follow(self, heartbeat: Callable[[], None]) -> Failure | None:
        """Wait for its end. A failure belongs to the map `at`."""
        limits, overdue, failure, died = self.work.limits, False, None, False
        while not self.pipe.poll(HEARTBEAT):
            heartbeat()
            if limits.per_map and not overdue and self.moved_on():
                self.seconds += self.clock.lap()
            charge = self.clock.running()
            if overdue and charge > limits.seconds + GRACE:
                break
            if not overdue and charge > limits.seconds:
                overdue = True
                self.say_time_is_up()
        else:
            try:
                failure = self.pipe.recv()
            except (EOFError, OSError):
                died = True
        self.seconds += self.clock.lap()

        if not (overdue and limits.per_map):
            self.moved_on()
        made = self.ledger.moves_made[self.at] or self.ledger.moves_heard[self.at]
        after = {"round": str(self.work.game.first_decision - 1 + made)}
        if overdue and not (failure and failure.kind == "timeout"):
            return Failure("timeout_after", {"seconds": f"{limits.seconds:g}", **after})
        if died:
            self.process.join(limits.seconds)
            return _crash(self.process.exitcode or 0, after)
        return failure

    def say_time_is_up(self) -> None:
        if self.forked:
            os.kill(self.process.pid, TIME_IS_UP)
        else:
            with contextlib.suppress(OSError):  # It may just have ended.
                self.pipe.send(None)

    def moved_on(self) -> bool:
        before, self.at = self.at, min(self.ledger.finished.value, len(self.work.seeds) - 1)
        return self.at != before

    def close(self) -> None:
        self.clock.close()
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()


def _crash(code: int, after: dict[str, str]) -> Failure:
    if code < 0:
        return Failure("signal", {"signal": signal.strsignal(-code) or str(-code), **after})
    if code >= WINDOWS_FAULTS:
        return Failure("signal", {"signal": hex(code), **after})
    return Failure("exited", after)
