"""The maps that numbers are fitted on. Their seeds are words, so no numbered seed is among them."""

from dataclasses import dataclass

import numpy as np

from engine.draws import Floats
from engine.games.farm.game import Farm
from engine.games.farm.rules import HUNDREDTHS


@dataclass(frozen=True)
class TrainingMaps:
    """A row for each map, in the amounts that strategies see."""

    dist: str | None
    yields: Floats
    fees: Floats


def training_maps(dist: str | None, count: int) -> TrainingMaps:
    """Maps of one family, or for None, of all families and unannounced."""
    game = Farm(family=dist)
    yields, fees = np.empty((count, game.blocks)), np.empty((count, 1))
    for row in range(count):
        map_ = game.make_map(f"fit-{dist}-{row}")
        yields[row], fees[row] = map_.yields, map_.fee
    return TrainingMaps(dist, yields / HUNDREDTHS, fees / HUNDREDTHS)
