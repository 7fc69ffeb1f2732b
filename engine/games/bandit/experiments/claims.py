"""How close our figures must come to the lecture's."""

from math import sqrt

from engine.draws import Floats
from engine.experiments.section import Claim

LECTURE_RUNS = 100


def printed(label: str, theirs: float, ours: float, digits: int, unit: str = "") -> Claim:
    """A closed form must round to the printed digits."""
    return Claim(label, theirs, ours, 0.5 * 10**-digits, digits, unit)


def simulated(label: str, theirs: float, runs: Floats, digits: int, unit: str = "") -> Claim:
    """A simulation must be within three standard errors, the lecture's luck and ours together."""
    error = float(runs.std(ddof=1)) * sqrt(1 / LECTURE_RUNS + 1 / len(runs))
    return Claim(label, theirs, float(runs.mean()), 3 * error, digits, unit)
