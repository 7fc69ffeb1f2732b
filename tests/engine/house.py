"""Playing strategies in a bare loop, in the test's own process, with none of the judge's code."""

import random

from engine.games.farm.fitting.refit import as_module
from engine.games.farm.game import Farm
from engine.house import house_source
from engine.seeds import luck_of


def played(game, source, maps, luck_of=luck_of):
    """Each map's finished play. A source of None is the oracle."""
    if source is None:
        return [game.replay(map_, game.oracle(map_)) for map_ in maps]
    code, plays = compile(source, "strategy.py", "exec"), []
    for map_ in maps:
        random.seed(luck_of(map_.seed))
        play, names = game.start(map_.briefing), {"__name__": __name__}
        exec(code, names)
        while play.left:
            play.step(play.read(names["decide"](play.state())), map_)
        plays.append(play)
    return plays


def farm_module(name):
    return as_module(house_source(Farm(), name))
