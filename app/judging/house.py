"""House strategies on demand, for comparisons and replays on any maps."""

from concurrent.futures import ThreadPoolExecutor
from functools import lru_cache

from engine.game import Game
from engine.house import house_source
from engine.results import BlockResult
from engine.work import Limits, Work
from sandbox.judge import Judge


class HouseJudge:
    """It has a judge of its own, so that a page never waits behind a student's slow file."""

    def __init__(self) -> None:
        self._judge = Judge(background=True)
        self._thread = ThreadPoolExecutor(1)  # A judge dies with the thread that started it.
        self.play = lru_cache(maxsize=256)(self._play)

    def _play(self, game: Game, name: str, seeds: tuple[str, ...]) -> BlockResult:
        work = Work(house_source(game, name), game, seeds, Limits(per_map=True))
        return self._thread.submit(self._judge.play, work).result()

    def close(self) -> None:
        self._judge.interrupt()
        self._thread.shutdown(cancel_futures=True)
        self._judge.close()
