"""The oracle where blocks deplete: the house strategy `rotation`, told the map's yields.

An exact table would need a dimension for each visited block, so this oracle is good, not the best.
"""

import numpy as np

from engine.games.farm.maps import FarmMap
from engine.games.farm.rules import HUNDREDTHS, FarmPlay
from engine.games.farm.strategies.depletion.rotation import choose

MOST_KINDS = 300


def moves_of(play: FarmPlay, map_: FarmMap) -> list[int]:
    yields = np.sort(map_.yields) / HUNDREDTHS
    if len(yields) > MOST_KINDS:  # Every round looks at them all.
        yields = np.array([part.mean() for part in np.array_split(yields, MOST_KINDS)])
    while play.left:
        play.step(play.read(choose(play.state(), yields)), map_)  # type: ignore[no-untyped-call]
    return play.moves
