"""Several sources on one set of maps: an official run, or a board's reference or practice rows."""

import time
from collections import Counter, deque
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from sqlmodel import Session

from app.judging.queue import Job, Priority, Task
from app.runs.progress import Playing, SourceProgress
from app.store.batches import pack
from app.store.map_sets import MapSet
from engine.results import BatchResult
from engine.work import Work

Write = Callable[[Session], object]


@dataclass(frozen=True)
class GroupPlan:
    subject: str
    priority: Priority
    maps: MapSet
    hashes: Sequence[str]
    conclude: Callable[[Session], Write] | None = None
    """Reads the results once all are stored, and returns the write that records the outcome."""


class JobGroup:
    """A job for each source, with the batches that have no stored result."""

    def __init__(
        self,
        plan: GroupPlan,
        stored: set[tuple[int, str]],
        source_of: Callable[[str], str | None],
        keep: Callable[["JobGroup", dict[str, Any]], None],
    ) -> None:
        self.plan, self._source_of, self._keep = plan, source_of, keep
        batches = list(range(len(plan.maps.batches)))
        self.jobs = {
            hash_: Job(
                plan.subject,
                plan.priority,
                (plan.subject, hash_),
                deque(batch for batch in batches if (batch, hash_) not in stored),
                partial(self._work, hash_),
                partial(self._store, hash_),
            )
            for hash_ in plan.hashes
        }
        self.missing = Counter({hash_: len(job.pending) for hash_, job in self.jobs.items()})
        """Batches that are pending, being played, held or not yet stored."""
        self._sources = {hash_: SourceProgress(left) for hash_, left in self.missing.items()}
        self._began = time.monotonic()

    def _work(self, hash_: str, batch: int) -> Work:
        return self.plan.maps.work(self._source_of(hash_), batch)

    def _store(self, hash_: str, batch: int, played: BatchResult) -> None:
        maps, source = self.plan.maps, self._sources[hash_]
        if self.plan.priority is Priority.PRACTICE:  # No page shows what is printed there.
            played = replace(played, output="", output_cut=False)
        self._keep(self, pack(maps.game, hash_, played, maps.keys[batch]))
        source.left -= 1
        source.played += 1
        source.seconds += played.seconds

    def playing(self, tasks: Sequence[Task]) -> Playing:
        running: Counter[Job] = Counter()
        for task in tasks:
            running[task.job] += task.seconds  # type: ignore[assignment]
        return Playing(
            share_done=1 - self.missing.total() / len(self.jobs) / len(self.plan.maps.batches),
            batches_held=sum(len(job.held) for job in self.jobs.values()),
            elapsed=time.monotonic() - self._began,
            sources={
                hash_: replace(self._sources[hash_], running_seconds=running[job])
                for hash_, job in self.jobs.items()
            },
        )
