"""Faults of the judge itself. They are retried, shown to the teacher, and never scored."""

import logging
import threading
from collections import deque
from dataclasses import dataclass
from datetime import datetime

from app.clock import now
from app.errors import Unavailable
from engine.one_file.fault import GameFault
from engine.text import N_

RETRY_SECONDS = 1.0

log = logging.getLogger("nodefarm")


@dataclass(frozen=True)
class Fault:
    at: datetime
    subject: str
    problem: str


def game_unavailable() -> Unavailable:
    """For anyone but the teacher, since a game's own error may quote hidden values."""
    return Unavailable(
        "game_fault",
        N_("This game's own code failed, which is no fault of yours. Your teacher can see why."),
    )


class Faults:
    def __init__(self, stopping: threading.Event) -> None:
        self._stopping = stopping
        self._recent: deque[Fault] = deque(maxlen=50)
        self.of_games: dict[str, tuple[datetime, GameFault]] = {}
        """The latest fault of each added game that has had one."""

    def record(self, subject: str, error: BaseException) -> None:
        if self._stopping.is_set():  # Stopping kills the judges.
            return
        if isinstance(error, GameFault):
            log.warning("The game %s failed on %s, at line %s.", error.game, subject, error.line)
            self.of_games[error.game] = now(), error.with_traceback(None)
            return
        # The first line only: a database error goes on to quote its statement.
        problem = f"{type(error).__name__}: {error}".splitlines()[0][:300]
        log.warning("Judge fault on %s: %s", subject, problem)
        self._recent.appendleft(Fault(now(), subject, problem))

    def recent(self) -> list[Fault]:
        return list(self._recent)
