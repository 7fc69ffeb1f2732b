"""Background work in memory: which blocks of which batches remain, and who is next.

The database is the record. A batch is rebuilt from it, so losing this loses nothing.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

from sqlmodel import Session

from app.judging.faults import MOST_ATTEMPTS
from app.store.map_sets import MapSet

# Each source plays this many blocks in a row: few enough for a judge to keep their maps for the
# next source, and enough for it to save forks.
STRETCH = 15
# Results wait in memory while the disk is full. Past this many, the judges pause.
MOST_UNSAVED = 2000


Kind = Literal["house", "run", "practice"]


class BatchName(NamedTuple):
    kind: Kind
    subject: Hashable

    def __str__(self) -> str:
        return f"{self.kind} {self.subject}"


@dataclass(eq=False)
class Batch:
    """Some sources on one set of maps."""

    name: BatchName
    priority: int
    """The lowest goes first. Equals take turns by the time that they have used."""
    maps: MapSet
    hashes: Sequence[str]
    conclude: Callable[[Session], Callable[[Session], object]] | None = None
    """Reads the results once all are stored, and returns the write that records the outcome."""
    pending: deque[int] = field(default_factory=deque)
    missing: int = 0
    """Blocks that are pending, being played, held or not yet stored."""
    held: list[int] = field(default_factory=list)
    attempts: Counter[int] = field(default_factory=Counter)
    seconds: dict[str, float] = field(default_factory=dict)
    """What each source has been charged since this batch was made."""
    spent: float = 0.0

    @property
    def size(self) -> int:
        return len(self.hashes) * len(self.maps.batches)

    def schedule(self, played: set[tuple[int, str]]) -> None:
        count, blocks = len(self.hashes), len(self.maps.batches)
        self.pending = deque(
            block * count + source
            for first in range(0, blocks, STRETCH)
            for source in range(count)
            for block in range(first, min(first + STRETCH, blocks))
            if (block, self.hashes[source]) not in played
        )
        self.missing = len(self.pending)


@dataclass(frozen=True, eq=False)
class Task:
    """One source on one block."""

    batch: Batch
    number: int
    taken_at: float = field(default_factory=time.monotonic)

    @property
    def block(self) -> int:
        return self.number // len(self.batch.hashes)

    @property
    def source_hash(self) -> str:
        return self.batch.hashes[self.number % len(self.batch.hashes)]


class Backlog:
    """Whoever takes a task must `finish`, `fail` or `release` it, once."""

    def __init__(self) -> None:
        self.attention = threading.Event()
        """Set when the clerk should not wait for its next round."""
        self._changed = threading.Condition()
        self._batches: dict[BatchName, Batch] = {}
        self._unsaved: list[tuple[Task, dict[str, Any]]] = []
        self._closed = False

    def batches(self) -> dict[BatchName, Batch]:
        with self._changed:
            return dict(self._batches)

    def add(self, batch: Batch) -> None:
        with self._changed:
            self._batches[batch.name] = batch
            self._changed.notify_all()

    def drop(self, name: BatchName) -> None:
        with self._changed:
            del self._batches[name]

    def take(self, kinds: Sequence[Kind], wait: bool = True) -> Task | None:
        """The most urgent task. None if the server is stopping, or if told not to wait for one."""
        with self._changed:
            while not self._closed:
                ready = self._ready(kinds)
                if ready and len(self._unsaved) < MOST_UNSAVED:
                    batch = min(ready, key=lambda batch: (batch.priority, batch.spent))
                    return Task(batch, batch.pending.popleft())
                if not wait:
                    break
                self._changed.wait()
            return None

    def _ready(self, kinds: Sequence[Kind]) -> list[Batch]:
        return [each for each in self._batches.values() if each.pending and each.name.kind in kinds]

    def finish(self, task: Task, row: dict[str, Any]) -> None:
        batch = task.batch
        with self._changed:
            batch.seconds[task.source_hash] = (
                batch.seconds.get(task.source_hash, 0) + row["seconds"]
            )
            batch.spent += time.monotonic() - task.taken_at
            self._unsaved.append((task, row))
            if not batch.pending and batch.name.kind != "practice":
                self.attention.set()

    def fail(self, task: Task) -> None:
        """Try it again or, after too many faults, hold it for the teacher."""
        with self._changed:
            task.batch.attempts[task.number] += 1
            if task.batch.attempts[task.number] < MOST_ATTEMPTS:
                self.release(task)
            else:
                task.batch.held.append(task.number)

    def release(self, task: Task) -> None:
        """Give back a task that was stopped through no fault."""
        with self._changed:
            task.batch.pending.appendleft(task.number)
            self._changed.notify_all()

    def retry_held(self) -> None:
        with self._changed:
            for batch in self._batches.values():
                batch.pending.extend(batch.held)
                batch.held.clear()
                batch.attempts.clear()
            self._changed.notify_all()

    def unsaved(self) -> list[dict[str, Any]]:
        with self._changed:
            return [row for _, row in self._unsaved]

    def mark_saved(self, count: int) -> None:
        with self._changed:
            for task, _ in self._unsaved[:count]:
                task.batch.missing -= 1
            del self._unsaved[:count]
            self._changed.notify_all()

    def is_in_the_way(self, task: Task, kinds: Sequence[Kind]) -> bool:
        """Whether nobody wants it any more, or it is practice and more urgent work is waiting."""
        with self._changed:
            if self._batches.get(task.batch.name) is not task.batch:
                return True
            return task.batch.name.kind == "practice" and any(
                batch.name.kind != "practice" for batch in self._ready(kinds)
            )

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()
