"""The child's side of playing many maps at once, with one round trip for a move on each.

Round trips are most of what a quick strategy costs. Games may take turns only while the strategy
cannot tell, which is while they share nothing. At the first sign otherwise, or any failure, the
child just exits, and the referee has a fresh one play those maps in order.
"""

import os
import random
import signal
import sys
from array import array
from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any, ClassVar, NoReturn

from greenlet import getcurrent, greenlet

from engine.game import Briefing, Game
from engine.strategy.runner import Strategy
from engine.strategy.surroundings import Surroundings

# No clock, stream or setting of the process is reached by using these.
STATELESS = frozenset((
    "__future__", "bisect", "cmath", "collections", "copy", "dataclasses", "enum", "fractions",
    "functools", "heapq", "itertools", "math", "operator", "statistics", "typing",
))  # fmt: skip


def _leave(*_: object) -> NoReturn:
    os._exit(0)  # Not an exception, which a strategy could catch and then play differently.


class Watched(ModuleType):
    """A stateless module, on which a strategy could still leave a note or look for one."""

    def __setattr__(self, name: str, value: Any) -> None:
        Sharing.notice()
        setattr(self, name, value)

    def __getattr__(self, name: str) -> Any:
        if not name.startswith("__"):
            Sharing.notice()
        return ModuleType.__getattribute__(self, name)


class WatchedRandom:
    """Stands for `random` inside `statistics`, whose samples come from the shared generator."""

    def __getattr__(self, name: str) -> Any:
        Sharing.notice()
        return getattr(random, name)


class Sharing:
    """Whether the strategy has printed, or touched anything that outlasts its game."""

    noticed = False
    forbidden = False
    watched: ClassVar[list[ModuleType]] = []

    @classmethod
    def notice(cls) -> None:
        if cls.forbidden:
            _leave()
        cls.noticed = True
        while cls.watched:  # Plain modules are quicker to use.
            ModuleType.__setattr__(cls.watched.pop(), "__class__", ModuleType)

    @classmethod
    def on_import(cls, package: str) -> None:
        if package not in STATELESS:
            cls.notice()
        elif not cls.noticed and type(module := sys.modules[package]) is ModuleType:
            if "random" in vars(module):
                vars(module)["random"] = WatchedRandom()
            module.__class__ = Watched
            cls.watched.append(module)


def play_side_by_side(
    strategy: Strategy,
    game: Game,
    briefings: Sequence[Briefing],
    exchange: Callable[["array[int]", int], Sequence[int]],
) -> None:
    """`exchange` sends moves, and returns that many outcomes."""
    Sharing.forbidden = True
    signal.signal(signal.SIGXCPU, _leave)
    moves_to_send, end_turn = array("H"), getcurrent().switch

    def play_one(briefing: Briefing) -> None:
        sent = 0

        def reveal(place: int, visits: int) -> Any:
            nonlocal sent
            moves_to_send.fromlist(moves[sent:])
            sent = len(moves)
            return end_turn()

        play = game.start(briefing, reveal)
        moves = play.moves
        if strategy.make_moves(game, play, surroundings):
            _leave()
        moves_to_send.fromlist(moves[sent:])

    with Surroundings(0, _leave, Sharing.on_import) as surroundings:
        playing = [greenlet(play_one) for _ in briefings]
        news: Sequence[object] = briefings
        while playing:
            for each, told in zip(playing, news, strict=True):
                each.switch(told)
            playing = list(filter(None, playing))
            news = exchange(moves_to_send, len(playing))
            del moves_to_send[:]
