"""Choice architecture (lecture, section 6): where a thing is put changes what is learnt of it."""

from dataclasses import dataclass
from math import log

import numpy as np
from scipy.special import expit, logit

from engine.draws import Floats
from engine.labs.bounds import check_range

APPEAL = np.linspace(0.5, 0.05, 20)
"""The chance that someone who sees an item clicks it. Rebuilt: the lecture's are not known."""
POSITIONS = 3
WINDOWS = 40


@dataclass(frozen=True)
class Feed:
    rounds: list[int]
    best_first: Floats
    """How often the best item came first, in the window that ends at each of `rounds`."""
    clicks_lost: float
    """Against always showing the best three in order."""

    @property
    def settled(self) -> float:
        """How often the best item came first in the last quarter."""
        return float(self.best_first[-WINDOWS // 4 :].mean())


def recommend(
    corrected: bool, fading: float = 0.5, c: float = 0.5, rounds: int = 20_000, runs: int = 20
) -> Feed:
    """Show three items a round by UCB. Each position is seen `fading` times as often as the last.

    Clicks are divided by the times shown or, if `corrected`, by the expected times seen.
    """
    check_range(0.05, 1, fading=fading)
    check_range(0, 10, c=c)
    check_range(WINDOWS, 20_000, rounds=rounds)
    check_range(1, 200, runs=runs)
    random = np.random.default_rng(0)
    attention = fading ** np.arange(POSITIONS)
    exposure = attention if corrected else np.ones(POSITIONS)
    # One imagined click each has every item tried. The specks of noise break ties.
    clicks = 1 + 1e-9 * random.random((runs, len(APPEAL)))
    exposures = np.ones_like(clicks)
    rows = np.arange(runs)[:, None]
    lists = np.empty((rounds, runs, POSITIONS), dtype=np.int8)
    for round_ in range(rounds):
        index = clicks / exposures + np.sqrt(c * log(round_ + 1) / exposures)
        shown = lists[round_] = (-index).argsort(axis=1)[:, :POSITIONS]
        exposures[rows, shown] += exposure
        clicks[rows, shown] += random.random(shown.shape) < APPEAL[shown] * attention

    windows = np.array_split(lists[:, :, 0] == 0, WINDOWS)
    return Feed(
        rounds=np.cumsum([len(window) for window in windows]).tolist(),
        best_first=np.array([window.mean() for window in windows]),
        clicks_lost=float(((APPEAL[:POSITIONS] - APPEAL[lists]) @ attention).sum() / runs),
    )


def estimated_gaps(gap: float = 0.3, left_bonus: float = 0.4) -> tuple[float, float, float]:
    """What ln(wins ÷ losses) tends to, with the better answer on the left, the right, or either."""
    check_range(-5, 5, gap=gap, left_bonus=left_bonus)
    left, right = gap + left_bonus, gap - left_bonus
    return left, right, float(logit((expit(left) + expit(right)) / 2))
