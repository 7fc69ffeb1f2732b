"""The order in which uploads are judged: players take turns, and hold one judge at a time.

The database says what is waiting. This mirrors it, and is filled from it at every start.
"""

import threading
import time
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime

from app.clock import now
from app.judging.faults import MOST_ATTEMPTS

SLOW_SECONDS = 0.5


@dataclass(frozen=True)
class Upload:
    id: int
    player_id: int


class UploadQueue:
    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._lines: dict[int, deque[Upload]] = {}  # By player, the next to be served first.
        self._running: dict[int, tuple[Upload, float]] = {}  # By player, with when it began.
        self._attempts: Counter[Upload] = Counter()
        self._held: list[Upload] = []
        self._arriving: list[datetime] = []
        self._closed = False

    @contextmanager
    def arrival(self) -> Iterator[datetime]:
        """The time of receipt. Until the block ends, a run requested later waits for the upload."""
        with self._changed:
            received_at = now()
            self._arriving.append(received_at)
        try:
            yield received_at
        finally:
            with self._changed:
                self._arriving.remove(received_at)

    def is_storing(self, received_by: datetime) -> bool:
        with self._changed:
            return any(moment <= received_by for moment in self._arriving)

    def add(self, upload: Upload) -> None:
        with self._changed:
            self._lines.setdefault(upload.player_id, deque()).append(upload)
            self._changed.notify()

    def take(self, wait: bool = True) -> Upload | None:
        """The next upload. None if the server is stopping, or if told not to wait for one."""
        with self._changed:
            while not self._closed:
                for player, line in self._lines.items():
                    if player not in self._running:
                        upload = line.popleft()
                        self._running[player] = upload, time.monotonic()
                        if not line:
                            del self._lines[player]
                        return upload
                if not wait:
                    break
                self._changed.wait()
            return None

    def finish(self, upload: Upload) -> None:
        with self._changed:
            self._attempts.pop(upload, None)
            self._send_to_back(upload.player_id)

    def fail(self, upload: Upload) -> None:
        """Try it again or, after too many faults, hold it for the teacher."""
        with self._changed:
            self._attempts[upload] += 1
            if self._attempts[upload] < MOST_ATTEMPTS:
                self._lines.setdefault(upload.player_id, deque()).appendleft(upload)
            else:
                del self._attempts[upload]
                self._held.append(upload)
            self._send_to_back(upload.player_id)

    def _send_to_back(self, player: int) -> None:
        del self._running[player]
        if player in self._lines:
            self._lines[player] = self._lines.pop(player)
            self._changed.notify()

    def retry_held(self) -> None:
        with self._changed:
            while self._held:
                self.add(self._held.pop(0))

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify_all()

    def running(self) -> list[int]:
        with self._changed:
            return [upload.id for upload, _ in self._running.values()]

    def slow(self) -> int:
        """How many judges a slow file is holding."""
        began_by = time.monotonic() - SLOW_SECONDS
        with self._changed:
            return sum(began < began_by for _, began in self._running.values())

    def held(self) -> list[int]:
        with self._changed:
            return [upload.id for upload in self._held]

    def waiting(self) -> int:
        with self._changed:
            return sum(map(len, self._lines.values()))
