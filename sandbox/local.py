"""Plays work on this machine's cores, on any OS: the server's judges, without the lock."""

from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from queue import SimpleQueue
from typing import Self

from engine.results import BatchResult
from engine.text import N_, BadInput
from engine.work import Work
from sandbox.judge import Judge, JudgeFault
from sandbox.launchers import WarmParents
from sandbox.setup import Setup, usable_cores

AT_HOME = Setup(locked=False, fixed_environment=False)

Progress = Callable[[int, int], None]
"""Called with the number of games done, and the number in all."""


class LocalJudge:
    """Keeps its judges warm from one call of `play` to the next. Use it in a `with` block."""

    def __init__(self, cores: int | None = None, setup: Setup = AT_HOME) -> None:
        self.cores = cores or usable_cores()
        self.parents = WarmParents(setup)
        self.judges: list[Judge] = []
        self.idle: SimpleQueue[Judge] = SimpleQueue()
        self.threads = ThreadPoolExecutor(self.cores)

    def warm(self, batches: int) -> None:
        """Start as many judges as that many batches can use, without waiting for them."""
        while len(self.judges) < min(self.cores, batches):
            self.judges.append(judge := Judge(self.parents))
            judge.start()
            self.idle.put(judge)

    def play(self, works: Sequence[Work], progress: Progress | None = None) -> list[BatchResult]:
        """A result for each unit of work, in the order given."""
        self.warm(len(works))
        games = sum(len(work.seeds) for work in works)
        done = 0
        batches = []
        for work, future in [(work, self.threads.submit(self._play, work)) for work in works]:
            while not future.done():
                wait([future], timeout=0.1)  # On Windows, Ctrl-C cannot end an unlimited wait.
            batches.append(future.result())
            done += len(work.seeds)
            if progress:
                progress(done, games)
        return batches

    def _play(self, work: Work) -> BatchResult:
        judge = self.idle.get()
        try:
            return judge.play(work)
        except JudgeFault as fault:
            raise BadInput(
                "worker_lost",
                N_("A process that plays the games was ended from outside. Try again."),
            ) from fault
        finally:
            self.idle.put(judge)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.threads.shutdown(wait=False, cancel_futures=True)
        for judge in self.judges:
            judge.close()
        self.threads.shutdown()
        self.parents.close()
