"""Which map pays for a round trip, and how long the next one may take."""

from engine.work import Limits

# As parts of the time limit.
LONGEST_SHARED_TRIP = 1 / 40
ALL_SHARED_TRIPS = 1 / 10
LAST_CALL = 1 / 40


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

    def left_for(self, at: int) -> float:
        if self.limits.per_map:
            return self.limits.seconds - self.own[at] - self.shared / len(self.own)
        return self.end - self.spent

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
        unproven = self.unproven[at] if self.limits.per_map else sum(self.unproven)
        return self.left_for(at) + unproven < 0

    def call_last(self) -> None:
        """After one map has used up an upload's time, those before it get a moment to finish."""
        self.end = self.spent + self.limits.seconds * LAST_CALL
