"""The referee process. It holds the maps, and plays one batch at a time for the server."""

import gc
import os
import pickle
import socket
import sys
import threading
import time
import traceback
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import partial

from engine.game import Game, Map
from engine.results import BatchResult, Result, move_array
from engine.work import Limits, Work
from sandbox import wire
from sandbox.batch import Batch
from sandbox.launchers import ForkedChild, SpawnedChild
from sandbox.process import ROOM_FOR_OTHERS, StrategyProcess
from sandbox.setup import JudgeFault, Setup

TICK = 0.025
TICKS_A_HEARTBEAT = 8
FROM_SERVER, TO_SERVER = 0, 1


class Referee:
    def __init__(self, setup: Setup, niceness: int, parents: socket.socket | None) -> None:
        self.setup, self.niceness, self.parents = setup, niceness, parents
        self.spares: dict[int, tuple[int, ForkedChild | SpawnedChild]] = {}
        """For each tier in use, a child that was started ahead of its batch, with its memory."""
        self.process: StrategyProcess | None = None
        self.busy = threading.Event()
        self.sending = threading.Lock()

    def serve(self) -> None:
        threading.Thread(target=self.watch, daemon=True).start()
        gc.freeze()
        while True:
            work, maps = pickle.loads(wire.receive(FROM_SERVER))
            self.busy.set()
            self.used: tuple[int, int] | None = None
            answer: BatchResult | JudgeFault
            try:
                answer = self.play(work, maps)
            except JudgeFault as fault:
                answer = fault
            except Exception as error:
                answer = JudgeFault(_without_values(error))
            with self.sending:
                self.busy.clear()
                wire.send(TO_SERVER, pickle.dumps(answer))
            if self.used:
                self.spares[self.used[0]] = self.used[1], self.child(*self.used)

    def play(self, work: Work, maps: Sequence[Map]) -> BatchResult:
        if work.source is None:
            return BatchResult(tuple(_oracle(work.game, map_) for map_ in maps))
        return Batch(work, maps, partial(self.launch, work.limits), self.setup.width).play()

    @contextmanager
    def launch(
        self, limits: Limits, tier: int, together: bool, output: bytearray
    ) -> Iterator[StrategyProcess]:
        self.used = tier, int(limits.memory_bytes * (1 + ROOM_FOR_OTHERS))
        child = self.child(*self.used) if together else self.child(tier, limits.memory_bytes)
        try:
            self.process = process = StrategyProcess(child, limits, together, self.setup.patience)
        except BaseException:
            child.close()
            raise
        try:
            yield process
        finally:
            output += process.close()[: limits.output_bytes + 1 - len(output)]

    def child(self, tier: int, memory_bytes: int) -> ForkedChild | SpawnedChild:
        if spare := self.spares.pop(tier, None):
            if spare[0] == memory_bytes and spare[1].is_alive():
                return spare[1]
            spare[1].close()
        if self.parents:
            return ForkedChild(self.parents, tier, self.niceness, memory_bytes)
        return SpawnedChild(self.setup, tier, memory_bytes)

    def watch(self) -> None:
        """Keep the child's deadline, and tell the server that slow work is still under watch."""
        try:
            while True:
                for _ in range(TICKS_A_HEARTBEAT):
                    self.busy.wait()
                    time.sleep(TICK)
                    if self.process:
                        self.process.watch()
                with self.sending:
                    if self.busy.is_set():
                        wire.send(TO_SERVER, b"")
        finally:  # The server has gone, or nothing would stop an endless loop.
            self.stop()

    def stop(self) -> None:
        if self.process:
            self.process.kill()
        for _, spare in self.spares.values():
            spare.close()
        os._exit(0)


def _oracle(game: Game, map_: Map) -> Result:
    moves = game.oracle(map_)
    return Result(map_.seed, map_.family, map_.ceiling, game.total(map_, moves), move_array(moves))


def _without_values(error: Exception) -> str:
    """A fault is logged, and an exception's own text could quote a hidden seed."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    reason = f" ({error.strerror})" if isinstance(error, OSError) else ""
    return f"{type(error).__name__}{reason} in the referee, at {place.filename}:{place.lineno}"


def main() -> None:
    setup, niceness, parents = Setup.read(sys.argv[1]), int(sys.argv[2]), sys.argv[3:]
    if niceness:
        os.nice(niceness)
    referee = Referee(setup, niceness, socket.socket(fileno=int(parents[0])) if parents else None)
    with suppress(EOFError, ConnectionError):
        referee.serve()
    referee.stop()


if __name__ == "__main__":
    main()
