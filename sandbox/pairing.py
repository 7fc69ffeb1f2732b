"""Keeps a referee and its child on one core: they take turns, and waking another core is slow."""

import os
import time
from contextlib import suppress

from sandbox import kernel
from sandbox.clock import cpu_seconds

FAIR_SHARE = 0.7


class Pairing:
    """The first partner is the warm parent, so that the child is born on the right core."""

    def __init__(self, partner: int) -> None:
        self.partner = partner
        self.cores = os.sched_getaffinity(0)
        self._confine({kernel.current_core()})

    def hand_to(self, child: int) -> None:
        self.partner = child
        self.since = self._times()

    def unpin(self) -> None:
        self._confine(self.cores)

    def review(self) -> None:
        """If others want this core, let the scheduler place the pair until the next review."""
        (wall, cpu), self.since = self.since, self._times()
        if not self.pinned:
            self._confine({kernel.current_core()})
        elif self.since[1] - cpu < FAIR_SHARE * (self.since[0] - wall):
            self.unpin()

    def _confine(self, cores: set[int]) -> None:
        self.pinned = cores != self.cores
        with suppress(OSError):  # Pinning is only for speed.
            os.sched_setaffinity(0, cores)
            os.sched_setaffinity(self.partner, cores)

    def _times(self) -> tuple[float, float]:
        return time.monotonic(), time.process_time() + cpu_seconds(self.partner)
