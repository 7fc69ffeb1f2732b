"""Keeps a referee and its child on one core: they take turns, and waking another core is slow."""

import os
import time
from collections.abc import Callable
from contextlib import suppress

from sandbox import kernel

FAIR_SHARE = 0.7


class Pairing:
    def __init__(self, child: int, child_cpu: Callable[[], float]) -> None:
        self.child = child
        self.child_cpu = child_cpu
        self.cores = os.sched_getaffinity(0)
        self.pin()

    def pin(self) -> None:
        self.pinned = True
        self.since = self._times()
        with suppress(OSError):  # Pinning is only for speed.
            core = {kernel.current_core()}
            os.sched_setaffinity(0, core)
            os.sched_setaffinity(self.child, core)

    def unpin(self) -> None:
        self.pinned = False
        with suppress(OSError):
            os.sched_setaffinity(0, self.cores)
            os.sched_setaffinity(self.child, self.cores)

    def review(self) -> None:
        """If others want this core, let the scheduler place the pair until the next review."""
        if not self.pinned:
            self.pin()
            return
        (wall, cpu), self.since = self.since, self._times()
        if self.since[1] - cpu < FAIR_SHARE * (self.since[0] - wall):
            self.unpin()

    def _times(self) -> tuple[float, float]:
        return time.monotonic(), time.process_time() + self.child_cpu()
