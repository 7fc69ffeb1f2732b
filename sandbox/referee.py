"""The referee process. It holds the maps, and answers one request of the server at a time."""

import gc
import os
import signal
import socket
import sys
import time
import traceback
from contextlib import suppress
from functools import lru_cache

from engine.game import Game, Map
from engine.results import BatchResult, Result, move_array
from engine.seeds import PUBLIC_SEEDS
from engine.strategy.libraries import TIERS
from engine.work import Work
from sandbox import kernel
from sandbox.block import Block
from sandbox.kept import KEPT_SECONDS, KeptChild
from sandbox.link import ALIVE, WARM_UP, Link
from sandbox.parents import WarmParent
from sandbox.setup import JudgeFault, Setup

BACKGROUND_NICENESS = 10


@lru_cache(maxsize=20 * len(PUBLIC_SEEDS))
def map_of(game: Game, seed: str) -> Map:
    return game.make_map(seed)


class Referee:
    def __init__(self, link: Link, setup: Setup, background: bool) -> None:
        self.link = link
        self.background = background
        self.parents = {tier: WarmParent(tier, setup, self.beat) for tier in TIERS}
        self.kept = KeptChild()
        self.beat_every = min(1.0, setup.patience / 4)
        self.last_beat = 0.0

    def serve(self) -> None:
        while True:
            if self.kept.cell and not self.link.has_message(within=KEPT_SECONDS):
                self.kept.let_go()
            request = self.link.receive()
            self.last_beat = time.monotonic()
            answer: BatchResult | JudgeFault | None = None
            try:
                if request == WARM_UP:
                    self.warm_up()
                else:
                    answer = self.play(request)
            except Exception as error:
                for parent in self.parents.values():
                    parent.stop()
                known = isinstance(error, JudgeFault)
                answer = JudgeFault(str(error) if known else _without_values(error))
            self.link.send(answer)

    def beat(self) -> None:
        """Tell the server that slow work is still under watch."""
        if (now := time.monotonic()) > self.last_beat + self.beat_every:
            self.last_beat = now
            self.link.send(ALIVE)

    def warm_up(self) -> None:
        from engine.games import make_game

        self.kept.let_go()
        wanted = [self.parents["standard"]] if self.background else list(self.parents.values())
        for parent in wanted:
            parent.launch()
        map_of(make_game(), PUBLIC_SEEDS[0])
        for parent in wanted:
            parent.wait_until_warm()
        gc.freeze()

    def play(self, work: Work) -> BatchResult:
        maps = [map_of(work.game, seed) for seed in work.seeds]
        if work.source is None:
            self.kept.let_go()
            return BatchResult(tuple(self.oracle(work.game, map_) for map_ in maps))
        return Block(work, maps, self.parents, self.kept, self.beat).play()

    def oracle(self, game: Game, map_: Map) -> Result:
        self.beat()
        moves = game.oracle(map_)
        total = game.total(map_, moves)
        return Result(map_.seed, map_.family, map_.ceiling, total, move_array(moves))


def _without_values(error: Exception) -> str:
    """A fault is logged, and an exception's own text could quote a hidden seed."""
    place = traceback.extract_tb(error.__traceback__)[-1]
    reason = f" ({error.strerror})" if isinstance(error, OSError) else ""
    return f"{type(error).__name__}{reason} in the referee, at {place.filename}:{place.lineno}"


def die_with(server: int) -> None:
    """The signal also comes when just the thread that started us ends, which is no reason to."""

    def check(*_: object) -> None:
        if os.getppid() != server:
            os._exit(0)

    signal.signal(signal.SIGUSR1, check)
    kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGUSR1)
    check()


def main() -> None:
    die_with(int(sys.argv[1]))
    link = Link(socket.socket(fileno=0))
    with suppress(EOFError, ConnectionError):
        setup, background = link.receive()
        if background:
            os.nice(BACKGROUND_NICENESS)
        Referee(link, setup, background).serve()


if __name__ == "__main__":
    main()
