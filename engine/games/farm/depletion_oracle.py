"""The oracle where blocks deplete: the house strategy `rotation`, told the map's yields.

An exact table would need a dimension for each visited block, so this oracle is good, not the best.
"""

from typing import TYPE_CHECKING

import numpy as np

from engine.games.farm.rules import HUNDREDTHS
from engine.games.farm.strategies.depletion.rotation import choose

if TYPE_CHECKING:
    from engine.games.farm.game import Farm
    from engine.games.farm.maps import FarmMap

MOST_KINDS = 300


def moves_of(game: "Farm", map_: "FarmMap") -> list[int]:
    yields = np.sort(map_.yields) / HUNDREDTHS
    if len(yields) > MOST_KINDS:  # Every round looks at them all.
        yields = np.array([part.mean() for part in np.array_split(yields, MOST_KINDS)])
    play = game.start(map_.briefing)
    while play.left:
        play.step(play.read(choose(play.state(), yields)), map_)  # type: ignore[no-untyped-call]
    return play.moves
