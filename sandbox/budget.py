"""Which map pays for a round trip, and how long the next one may take."""

import math

from engine.work import Limits

# As parts of the time limit.
LONGEST_SHARED_TRIP = 1 / 40
ALL_SHARED_TRIPS = 1 / 10
FORGIVEN = 1 / 20
"""Of the time that was not CPU time. A busy strategy's timeout is then always proven."""


class Budget:
    """A turn taken alone is charged to its map. Nothing shows which map used the time of a shared
    round trip, so that is divided evenly, and there may be only a little of it.
    """

    def __init__(self, limits: Limits, maps: int) -> None:
        self.limits = limits
        self.own = [0.0] * maps
        self.unproven = [0.0] * maps
        """The part of `own` that was not CPU time."""
        self.most_own = self.shared = self.spent = 0.0
        self.end = limits.seconds
        """For an upload, whose maps have one limit between them."""

    def left_for(self, at: int, forgiven: float = FORGIVEN) -> float:
        limit = self.limits.seconds
        if self.limits.per_map:
            left, unproven = limit - self.own[at] - self.shared / len(self.own), self.unproven[at]
        else:
            left, unproven = self.end - self.spent, sum(self.unproven)
        return left + min(unproven, limit * forgiven)

    def left_to_share(self) -> float:
        """So little that no map can pass its limit in a shared round trip."""
        limit = self.limits.seconds
        near_end = limit / 2 - self.most_own if self.limits.per_map else self.end - self.spent
        return min(limit * LONGEST_SHARED_TRIP, limit * ALL_SHARED_TRIPS - self.shared, near_end)

    def charge(self, seconds: float, cpu: float, at: int | None) -> None:
        self.spent += seconds
        if at is None:
            self.shared += seconds
        else:
            self.own[at] += seconds
            self.unproven[at] += seconds - cpu
            self.most_own = max(self.most_own, self.own[at])

    def is_used_by_cpu(self, at: int) -> bool:
        """Whether a map's time is up by CPU time alone, which no stall of the machine explains."""
        return self.left_for(at, forgiven=math.inf) < 0

    def give_back(self, at: int) -> None:
        """After one map has used up an upload's time, the maps before it get that map's part."""
        self.end = self.spent + self.own[at]
