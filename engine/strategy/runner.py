"""Plays a strategy's source in this process. Whoever calls it provides the isolation."""

import linecache
import sys
from collections.abc import Callable
from types import CodeType, ModuleType

from engine.failure import Failure, checked_failure
from engine.game import Game, IllegalMove, Play
from engine.strategy import libraries
from engine.strategy.mistakes import illegal_answer, raised, unusable_decide
from engine.strategy.surroundings import Surroundings
from engine.strategy.syntax import FILE_NAME, compile_strategy

# Address space to give back when a strategy has taken the rest, so that its line can be reported.
_reserve = [bytes(8 * 2**20)]


class Strategy:
    """A source, compiled once and executed afresh for each map.

    `load` is asked for a tier of libraries when the strategy first imports from it.
    """

    def __init__(self, source: str, load: Callable[[str], None] = libraries.preload) -> None:
        self.source = source
        self.load = load
        self.lines = [f"{line}\n" for line in source.split("\n")]
        self.code: CodeType | Failure | None = None

    def play(self, game: Game, play: Play, luck: int) -> Failure | None:
        """Make every move of one game, or say what stopped it."""
        linecache.cache[FILE_NAME] = (len(self.source), None, self.lines, FILE_NAME)
        self.code = self.code or compile_strategy(self.source)
        if isinstance(self.code, Failure):
            failure: Failure | None = self.code
        else:
            failure = self._run(self.code, game, play, luck)
        return failure and checked_failure(vars(failure))

    def _run(self, code: CodeType, game: Game, play: Play, luck: int) -> Failure | None:
        module = sys.modules["strategy"] = ModuleType("strategy")
        names = vars(module)
        round_ = None
        state, read, step = play.state, play.read, play.step
        opening = state()
        try:
            with Surroundings(luck, self.load) as surroundings:
                names.update(__builtins__=surroundings.builtins, __file__=FILE_NAME)
                try:
                    exec(code, names)
                    if failure := unusable_decide(names, self.source):
                        return failure
                    decide = names["decide"]
                    for round_ in range(game.first_decision, game.rounds + 1):
                        answer = decide(state())
                        try:
                            step(read(answer))
                        except IllegalMove:
                            return illegal_answer(answer, game, round_)
                except MemoryError:
                    _reserve.clear()
                    raise
        except BaseException as error:
            return raised(error, game, opening, round_)
        return None
