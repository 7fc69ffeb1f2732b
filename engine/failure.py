"""Why a game failed, kept as a cause and its details so that it can be told in any language."""

from dataclasses import dataclass, field
from typing import Literal

from engine.game import Game
from engine.text import N_, Translate

Kind = Literal["syntax", "contract", "exception", "illegal_move", "timeout", "memory", "crash"]

CAUSES: dict[str, tuple[Kind, str]] = {
    "syntax": ("syntax", N_("Python cannot read this file: %(error)s")),
    "no_decide": ("contract", N_("The file must define a function: def decide(state):")),
    "exception": ("exception", N_("The strategy raised %(error)s")),
    "illegal_move": ("illegal_move", N_("decide returned %(value)s, which is not a legal move.")),
    "timeout": ("timeout", N_("The strategy used up its %(seconds)s seconds.")),
    "memory": ("memory", N_("The strategy ran out of memory.")),
    "crash": ("crash", N_("The strategy's process ended before the game did.")),
}
"""Causes are stored with results, so a released one keeps its name and its details."""


@dataclass(frozen=True)
class Failure:
    cause: str
    details: dict[str, str] = field(default_factory=dict)
    round: int | None = None
    line: int | None = None
    traceback: str = ""

    @property
    def kind(self) -> Kind:
        return CAUSES[self.cause][0]

    def message(self, game: Game, translate: Translate = N_) -> str:
        text = translate(CAUSES[self.cause][1]) % self.details
        return f"{text} {translate(game.legal_moves)}" if self.kind == "illegal_move" else text
