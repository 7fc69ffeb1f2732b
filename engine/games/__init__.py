"""The games. Each folder here is one, and exports its class as `GAME`."""

import pkgutil
from collections.abc import Mapping
from functools import lru_cache
from importlib import import_module
from typing import Any

from engine.game import Game, Map
from engine.parameters import parameters_of
from engine.text import N_, BadInput

DEFAULT_GAME = "farm"

GAMES: dict[str, type[Game]] = {
    game.name: game
    for game in (
        import_module(f"{__name__}.{folder.name}").GAME
        for folder in pkgutil.iter_modules(__path__)
        if folder.ispkg
    )
}


def make_game(name: str = DEFAULT_GAME, parameters: Mapping[str, Any] | None = None) -> Game:
    """Build a game from its name and JSON parameters. Those left out take their defaults."""
    if name not in GAMES:
        raise BadInput(
            "unknown_game",
            N_("There is no game called %(name)s. The games are: %(games)s."),
            name=name,
            games=", ".join(GAMES),
        )
    known = parameters_of(GAMES[name])
    given: dict[str, Any] = {}
    for key, value in (parameters or {}).items():
        if key not in known:
            raise BadInput(
                "bad_parameter",
                N_("The game %(game)s has no parameter %(name)s. It has: %(known)s."),
                game=name,
                name=key,
                known=", ".join(known),
            )
        given[key] = tuple(value) if isinstance(value, list) else value
    return GAMES[name](**given)


@lru_cache(maxsize=512)
def map_of(game: Game, seed: str) -> Map:
    """A map never changes in play, so one copy serves everyone."""
    return game.make_map(seed)
