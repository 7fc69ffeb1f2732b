"""House strategies on demand, for comparisons and replays on any maps."""

import asyncio
import threading
from collections import OrderedDict, deque
from collections.abc import Hashable
from concurrent.futures import Future

from app.errors import Unavailable
from app.judging.faults import game_unavailable
from app.judging.queue import Job, JobQueue, Priority
from engine.game import Game
from engine.house import house_source
from engine.one_file.fault import GameFault
from engine.results import BatchResult
from engine.text import N_
from engine.work import Limits, Work

MOST_KEPT = 512
# Each for itself, so that outsiders who ask for replays cannot lock a verdict page out.
MOST_QUEUED = 128
MOST_THREADS = 16


def _busy() -> Unavailable:
    return Unavailable("house_busy", N_("The house strategies are busy. Try again in a moment."))


class HouseGames:
    def __init__(self, queue: JobQueue) -> None:
        self._queue = queue
        self._lock = threading.Lock()
        self._asked: OrderedDict[Hashable, Future[BatchResult]] = OrderedDict()
        self._threads = threading.BoundedSemaphore(MOST_THREADS)

    def play(self, game: Game, name: str, seeds: tuple[str, ...]) -> BatchResult:
        """Wait in this thread. Raises Unavailable rather than hold many of the server's."""
        key = (game, name, seeds, False)
        if (known := self._asked.get(key)) and known.done():
            return self._ask(key).result()
        if not self._threads.acquire(blocking=False):
            raise _busy()
        try:
            return self._ask(key).result()
        finally:
            self._threads.release()

    async def play_map(self, game: Game, name: str, seed: str, secret: bool = False) -> BatchResult:
        """Wait without a thread. Raises Unavailable when too many games are queued.

        A `secret` seed is kept apart, or a quick reply would tell who guessed it that it is in use.
        """
        played = self._ask((game, name, (seed,), secret), MOST_QUEUED)
        return (
            played.result() if played.done() else await asyncio.shield(asyncio.wrap_future(played))
        )

    def _ask(
        self, key: tuple[Game, str, tuple[str, ...], bool], most_queued: int = MOST_KEPT
    ) -> Future[BatchResult]:
        """Those who ask for the same games share one playing. A judge's fault is not kept."""
        game, name, seeds, _secret = key
        with self._lock:
            played = self._asked.get(key)
            if played is None or (played.done() and played.exception()):
                work = Work(house_source(game, name), game, seeds, Limits(per_map=True))
                if sum(not each.done() for each in self._asked.values()) >= most_queued:
                    raise _busy()
                played = self._asked[key] = self._queued(name, work)
            self._asked.move_to_end(key)
            if len(self._asked) > MOST_KEPT:
                del self._asked[next(old for old, each in self._asked.items() if each.done())]
            return played

    def _queued(self, name: str, work: Work) -> Future[BatchResult]:
        played: Future[BatchResult] = Future()
        self._queue.add(
            Job(
                f"the house's {name}",
                Priority.HOUSE,
                owner=played,
                pending=deque([0]),
                work=lambda _: work,
                store=lambda _, result: played.set_result(result),
                give_up=lambda error: played.set_exception(
                    game_unavailable() if isinstance(error, GameFault) else error
                ),
            )
        )
        return played

    def close(self) -> None:
        """Once the judges have stopped, so that no thread waits for ever."""
        with self._lock:
            for played in self._asked.values():
                if not played.done():
                    played.set_exception(_busy())
