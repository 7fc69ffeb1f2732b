"""A warm process that makes the maps, starts a fresh child for each block and keeps its clock."""

import contextlib
import multiprocessing
import os
import pickle
import sys
import time
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from engine.failure import Failure
from engine.game import Game, Map
from engine.results import BlockResult, Result, move_array
from engine.work import Work
from sandbox.local_child import Ledger, play_maps, preload

HEARTBEAT = 0.05


def serve(start_method: str) -> None:
    """Answer pickled work on standard input until the other end hangs up."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)

    def reply(block: BlockResult | None = None) -> None:
        pickle.dump(block, replies)
        replies.flush()

    with contextlib.suppress(EOFError, OSError):
        while True:
            reply(play_block(pickle.load(requests), start_method, heartbeat=reply))
    os._exit(0)  # Tearing NumPy down politely would only keep the user waiting.


def play_block(work: Work, start_method: str, heartbeat: Callable[[], None]) -> BlockResult:
    maps = _maps(work.game, work.seeds)
    if work.source is None:
        return BlockResult(tuple(_oracle(work, map_) for map_ in maps))
    if start_method == "fork":
        preload(work.source)
    ledger = Ledger(work.limits.output_bytes)
    results: list[Result] = []
    seconds = 0.0
    while len(results) < len(maps):
        child = _Child(work, maps[len(results) :], ledger, start_method)
        try:
            results += child.results(heartbeat)
            seconds += child.seconds
        finally:
            child.end()
        if not work.limits.per_map:
            break
    return BlockResult(tuple(results), *ledger.output(), seconds)


@lru_cache(maxsize=1)
def _maps(game: Game, seeds: tuple[str, ...]) -> list[Map]:
    return [game.make_map(seed) for seed in seeds]


def _oracle(work: Work, map_: Map) -> Result:
    moves = work.game.oracle(map_)
    total = work.game.total(map_, moves)
    return Result(map_.seed, map_.family, map_.ceiling, total, move_array(moves))


class _Child:
    """Plays maps until they run out or one fails."""

    def __init__(self, work: Work, maps: Sequence[Map], ledger: Ledger, start_method: str) -> None:
        self.limits, self.maps, self.ledger = work.limits, maps, ledger
        self.seconds = 0.0
        self.pipe, childs_end = multiprocessing.Pipe(duplex=False)
        context = multiprocessing.get_context(start_method)
        self.process = context.Process(  # type: ignore[attr-defined]
            target=play_maps, args=(work, maps, childs_end, ledger)
        )
        self.process.start()
        childs_end.close()

    def results(self, heartbeat: Callable[[], None]) -> list[Result]:
        self.pipe.recv()  # It has its imports, which the server does not charge for either.
        started = since = self.clock()
        results: list[Result] = []
        for map_ in self.maps:
            results.append(self.result(map_, since, heartbeat))
            if results[-1].failure:
                break
            if self.limits.per_map:
                since = self.clock()
        self.seconds = self.clock() - started
        return results

    def result(self, map_: Map, since: float, heartbeat: Callable[[], None]) -> Result:
        while True:
            answered = self.pipe.poll(HEARTBEAT)
            if self.clock() - since > self.limits.seconds:
                cause, details = "timeout", {"seconds": f"{self.limits.seconds:g}"}
                break
            if not answered:
                heartbeat()
                continue
            try:
                return self.pipe.recv()  # type: ignore[no-any-return]
            except (EOFError, OSError):
                cause, details = "crash", {}
                break
        failure = Failure(cause, details, self.ledger.round or None)
        return Result(map_.seed, map_.family, map_.ceiling, 0, move_array(), failure)

    def clock(self) -> float:
        """Wall time, less the child's wait for a busy CPU where the system tells it."""
        waited = 0
        if sys.platform == "linux":
            with contextlib.suppress(OSError):
                waited = int(Path(f"/proc/{self.process.pid}/schedstat").read_bytes().split()[1])
        return time.monotonic() - waited / 1e9

    def end(self) -> None:
        self.process.kill()
        self.process.join()
        self.process.close()
        self.pipe.close()
