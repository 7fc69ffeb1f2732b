"""The lecture's two kinds of problem (section 5), and how hard a problem is (section 4.3)."""

from collections.abc import Sequence
from math import log


def means_of(family: str, arms: int) -> list[float]:
    """The arms' chances of success, lowest first."""
    if family == "easy":
        return [0.3 + 0.4 * arm / (arms - 1) for arm in range(arms)]
    return [0.45] * (arms - 1) + [0.5]


def lai_robbins(means: Sequence[float]) -> float:
    """In the long run, no consistent strategy has less regret than this times ln(rounds)."""
    best = max(means)
    if best == 1:
        return 0.0  # One failure tells any other arm from a certain one.

    def divergence(mean: float) -> float:
        outcomes = ((mean, best), (1 - mean, 1 - best))
        return sum(p * log(p / q) for p, q in outcomes if p)

    return sum((best - mean) / divergence(mean) for mean in means if mean < best)
