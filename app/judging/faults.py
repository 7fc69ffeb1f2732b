"""Faults of the judge itself. They are retried, shown to the teacher, and never scored."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from datetime import datetime

from app.clock import now

RETRY_SECONDS = 1.0

log = logging.getLogger("nodefarm")


@dataclass(frozen=True)
class Fault:
    at: datetime
    subject: str
    problem: str


class Faults:
    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._recent: deque[Fault] = deque(maxlen=50)

    def record(self, subject: str, error: BaseException) -> None:
        if self._stopping.is_set():  # Stopping kills the judges.
            return
        # The first line only: a database error goes on to quote its statement.
        problem = f"{type(error).__name__}: {error}".splitlines()[0][:300]
        log.warning("Judge fault on %s: %s", subject, problem)
        self._recent.appendleft(Fault(now(), subject, problem))

    def recent(self) -> list[Fault]:
        return list(self._recent)
