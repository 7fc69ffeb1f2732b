"""Playing house strategies in the test's own process."""

from engine.games.farm.fitting.refit import as_module
from engine.games.farm.game import Farm
from engine.house import house_source
from engine.seeds import luck_of
from engine.strategy.runner import Strategy


def played(game, source, maps):
    """Each map's finished play. A source of None is the oracle."""
    if source is None:
        return [game.replay(map_, game.oracle(map_)) for map_ in maps]
    strategy = Strategy(source)
    plays = [game.start(map_.briefing, map_.reveal) for map_ in maps]
    for map_, play in zip(maps, plays, strict=True):
        assert strategy.play(game, play, luck_of(map_.seed)) is None
    return plays


def farm_module(name):
    return as_module(house_source(Farm(), name))
