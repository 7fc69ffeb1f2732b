"""What one more look is worth after each block of a map, in share or in points.

A map's blocks are equally likely to come in any order, so every shuffle is a fresh game.
"""

from collections.abc import Callable
from dataclasses import dataclass
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from engine.games.farm.fitting.training_maps import TrainingMaps
from engine.scoring import POINTS

Singles = NDArray[np.float32]


@dataclass(frozen=True)
class Games:
    """A row for each game. `ranked` is its map, best first, and `order` indexes that as played."""

    dist: str | None
    rounds: int
    ranked: Singles
    order: NDArray[np.int64]
    yields: Singles
    fees: Singles


Reward = Callable[[ModuleType, Games], Singles]


def shuffled(maps: TrainingMaps, rounds: int, count: int, random: np.random.Generator) -> Games:
    rows = random.integers(len(maps.yields), size=count)
    ranked = np.sort(maps.yields[rows].astype(np.float32))[:, ::-1]
    order = np.argsort(random.random(ranked.shape))[:, : min(rounds, ranked.shape[1]) - 1]
    yields = np.take_along_axis(ranked, order, axis=1)
    return Games(maps.dist, rounds, ranked, order, yields, maps.fees[rows].astype(np.float32))


def share_gained(_strategy: ModuleType, games: Games) -> Singles:
    """Percentage points gained by stopping one block later.

    The next block is averaged over all the unseen ones. That has the same mean as taking the one
    that comes, and far less noise.
    """
    x, fee, ranked = games.yields, games.fees, games.ranked
    seen = np.arange(1, x.shape[1] + 1, dtype=np.float32)
    best = np.maximum.accumulate(x, axis=1)
    rank = np.minimum.accumulate(games.order, axis=1)
    better = rank.astype(np.float32)
    excess = np.take_along_axis(ranked.cumsum(axis=1), rank, axis=1) - (better + 1) * best
    unseen = ranked.sum(axis=1, keepdims=True) - x.cumsum(axis=1)
    # A record saves the way back, which is owed already unless the last block was one.
    found = ((games.rounds - seen - 1) * excess + unseen + fee * better) / (ranked.shape[1] - seen)
    gained: Singles = found - best - fee - fee * (x == best)
    return 100 * gained / (games.rounds * ranked[:, :1])


def points_for_stopping(strategy: ModuleType, games: Games) -> Singles:
    """Points for stopping at each block, against the rivals that the strategy file follows."""
    x = games.yields
    total, stops = strategy.race(x, games.fees, games.rounds, games.dist, strategy.running(x))
    rival_totals = (stops * total).sum(axis=-1, keepdims=True)
    points: Singles = np.array(POINTS, np.float32)[(rival_totals > total).sum(axis=0)]
    return points


def points_gained(strategy: ModuleType, games: Games) -> Singles:
    points = points_for_stopping(strategy, games)
    return np.diff(points, append=points[:, -1:])
