"""A game as the pages draw it. Amounts are integers, of which `scale` make a point."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from engine.game import Game, Map
from engine.results import Result
from engine.text import N_, Translate

WITHHELD = N_("Only its author and the teacher can see the reason.")


Rounds = dict[str, list[Any]]
"""Lists with an item for each round played: `points`, and whatever the game's figure draws."""


class Stop(BaseModel):
    message: str
    line: int | None = None
    traceback: str = ""


class Account(BaseModel):
    name: str
    rounds: Rounds
    total: int
    gap: list[tuple[str, int]]
    """Parts that add up to the ceiling minus the total."""
    failure: Stop | None = None


class Replay(BaseModel):
    """With the game's own landmarks as further fields."""

    model_config = ConfigDict(extra="allow")

    seed: str
    family: str
    rounds: int
    scale: int
    ceiling: int
    sides: list[Account]


def account_of(
    game: Game, map_: Map, name: str, result: Result, translate: Translate, own: bool = True
) -> Account:
    """A failure's message can quote the source, so it is told only of one's `own` game."""
    stop = None
    if failure := result.failure:
        gap = {N_("Lost to the failure"): map_.ceiling}
        stop = Stop(message=translate(WITHHELD))
        if own:
            message = failure.message(game, translate)
            stop = Stop(message=message, line=failure.line, traceback=failure.traceback)
    else:
        gap = game.gap(map_, result.moves)
    return Account(
        name=name,
        rounds=game.columns(game.turns(map_, result.moves), as_seen=False),
        total=result.total,
        gap=[(translate(label), amount) for label, amount in gap.items()],
        failure=stop,
    )


def replay_of(game: Game, map_: Map, sides: list[Account], translate: Translate) -> Replay:
    return Replay(
        seed=map_.seed,
        family=translate(game.families[map_.family]),
        rounds=game.rounds,
        scale=game.scale,
        ceiling=map_.ceiling,
        sides=sides,
        **game.landmarks(map_),
    )
