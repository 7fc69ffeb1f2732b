"""Plays a strategy's source in this process. Whoever calls it provides the isolation."""

import random
import reprlib
import sys
from types import CodeType, ModuleType

from engine.failure import Failure
from engine.game import Game, IllegalMove, Play

FILE_NAME = "strategy.py"


class Strategy:
    """A source, compiled once and executed afresh for each map."""

    def __init__(self, source: str) -> None:
        self.source = source
        self.code: CodeType | None = None

    def play(self, game: Game, play: Play, luck: int) -> Failure | None:
        """Make every move of one game, or say what stopped it."""
        try:
            self.code = self.code or compile(self.source, FILE_NAME, "exec", dont_inherit=True)
        except SyntaxError as error:
            return Failure("syntax", {"error": error.msg}, line=error.lineno)

        random.seed(luck)
        module = sys.modules["strategy"] = ModuleType("strategy")
        round_ = answer = None
        state, read, step = play.state, play.read, play.step
        try:
            exec(self.code, vars(module))
            decide = getattr(module, "decide", None)
            if not callable(decide):
                return Failure("no_decide")
            for round_ in range(game.first_decision, game.rounds + 1):  # noqa: B007
                answer = decide(state())
                step(read(answer))
        except IllegalMove:
            return Failure("illegal_move", {"value": reprlib.repr(answer)}, round_)
        except MemoryError:
            return Failure("memory", round=round_)
        except BaseException as error:
            return Failure("exception", {"error": repr(error)}, round_)
        return None
