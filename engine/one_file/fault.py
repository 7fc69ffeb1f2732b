"""What is wrong with a game's file. It is never a strategy's failure, and is never scored."""

from types import FrameType

from engine.text import N_, BadInput, Translate

FILE_NAME = "<game>"
"""What the file is compiled as, so that its frames can be told from ours."""


class GameFault(BadInput):
    """Its message may quote hidden values, so on a server only the teacher reads it."""

    game = ""
    line: int | None = None

    def message(self, translate: Translate = N_) -> str:
        problem = super().message(translate)
        whole = N_("%(game)s, line %(line)s: %(problem)s")
        form = translate(whole if self.line else N_("%(game)s: %(problem)s"))
        return form % {"game": self.game.partition("@")[0], "line": self.line, "problem": problem}


def game_fault(game: str, line: int | None, template: str, /, **values: object) -> GameFault:
    fault = GameFault("game_fault", template, **values)
    fault.game, fault.line = game, line
    return fault


def line_in_file(frame: FrameType | None) -> int | None:
    """The innermost line of the game's file on a stack."""
    while frame and frame.f_code.co_filename != FILE_NAME:
        frame = frame.f_back
    return (frame.f_lineno or frame.f_code.co_firstlineno) if frame else None
