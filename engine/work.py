"""The unit of work, whether a judge, a worker or a student's own machine does it."""

from dataclasses import dataclass

from engine.game import Game

TIME_LIMIT = 10.0


@dataclass(frozen=True)
class Limits:
    seconds: float = TIME_LIMIT
    per_map: bool = False
    """True: each map has `seconds`, and a failure zeroes that map alone.

    False: the whole batch has `seconds`, and its results end with the first failure.
    """
    memory_bytes: int = 512 * 2**20
    output_bytes: int = 64 * 2**10


@dataclass(frozen=True)
class Work:
    source: str | None
    """None asks for the game's oracle."""
    game: Game
    seeds: tuple[str, ...]
    """One batch: at most 20."""
    limits: Limits
