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

    `load` is asked for a tier of libraries when the strategy first imports from it, and `on_import`
    hears of each package that it imports.
    """

    def __init__(
        self,
        source: str,
        load: Callable[[str], None] = libraries.preload,
        on_import: Callable[[str], None] = lambda package: None,
    ) -> None:
        self.source = source
        self.load = load
        self.on_import = on_import
        self.lines = [f"{line}\n" for line in source.split("\n")]
        self.code: CodeType | Failure | None = None
        self.deciding = False

    def play(self, game: Game, play: Play, luck: int) -> Failure | None:
        """Make every move of one game, or say what stopped it."""
        linecache.cache[FILE_NAME] = (len(self.source), None, self.lines, FILE_NAME)
        self.code = self.code or compile_strategy(self.source)
        failure = self.code if isinstance(self.code, Failure) else self._run(game, play, luck)
        return failure and checked_failure(vars(failure))

    def _run(self, game: Game, play: Play, luck: int) -> Failure | None:
        opening, self.deciding = play.state(), False
        try:
            with Surroundings(luck, self.load, self.on_import) as surroundings:
                try:
                    return self.make_moves(game, play, surroundings)
                except MemoryError:
                    _reserve.clear()
                    raise
        except BaseException as error:
            round_ = min(game.first_decision + len(play.moves), game.rounds)
            return raised(error, game, opening, round_ if self.deciding else None)

    def make_moves(self, game: Game, play: Play, surroundings: Surroundings) -> Failure | None:
        """The heart of `play`, for a source that has compiled. It lets exceptions through."""
        assert isinstance(self.code, CodeType)
        module = sys.modules["strategy"] = ModuleType("strategy")
        names = vars(module)
        names.update(__builtins__=surroundings.new_builtins(), __file__=FILE_NAME)
        exec(self.code, names)
        if failure := unusable_decide(names, self.source):
            return failure
        self.deciding = True
        decide, state, read, step = names["decide"], play.state, play.read, play.step
        for round_ in range(game.first_decision, game.rounds + 1):
            answer = decide(state())
            try:
                step(read(answer))
            except IllegalMove:
                return illegal_answer(answer, game, round_)
        return None
