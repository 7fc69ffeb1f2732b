"""A game as the pages draw it. Amounts are integers, of which `scale` make a point."""

from collections.abc import Sequence

from pydantic import BaseModel

from engine.game import Game, Map, Turn
from engine.results import Result
from engine.text import N_, Translate

WITHHELD = N_("Only its author and the teacher can see the reason.")


class Rounds(BaseModel):
    """Lists with an item for each round played."""

    places: list[int]
    explored: list[bool]
    gains: list[int]
    fees: list[int]
    seen: list[int]
    """What the player was shown, which is not the gain in every game."""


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
    seed: str
    family: str
    rounds: int
    scale: int
    ceiling: int
    regret_floor: float | None
    sides: list[Account]


def rounds_of(game: Game, turns: Sequence[Turn], as_seen: bool = False) -> Rounds:
    """`as_seen` leaves out what a player in mid-game could not know."""
    seen = [each.gain if each.outcome is None else each.outcome * game.scale for each in turns]
    return Rounds(
        places=[each.place for each in turns],
        explored=[each.explored for each in turns],
        gains=seen if as_seen else [each.gain for each in turns],
        fees=[each.fee for each in turns],
        seen=seen,
    )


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
        rounds=rounds_of(game, game.turns(map_, result.moves)),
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
        regret_floor=game.regret_floor(map_),
        sides=sides,
    )
