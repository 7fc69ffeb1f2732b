"""The rules of one Node Farm game."""

from dataclasses import dataclass
from typing import Any

from engine.game import Briefing, IllegalMove, Play, Reveal
from engine.strategy.answers import as_index

HUNDREDTHS = 100
_blank = object.__new__


@dataclass
class State:
    round: int
    rounds: int
    remaining: int
    blocks: int
    cost: float
    dist: str | None
    yields: list[float]
    current_index: int
    current_yield: float
    best_index: int
    best_yield: float
    score: float
    memory: dict[Any, Any]


class FarmPlay(Play):
    def __init__(self, rounds: int, blocks: int, briefing: Briefing, reveal: Reveal) -> None:
        fee, first, dist = briefing
        self.state_class: type[State] = State
        self.rounds = rounds
        self.blocks = blocks
        self.reveal = reveal
        self.fee: int = fee
        self.cost = self.fee / HUNDREDTHS
        self.dist: str | None = dist
        self.moves = []
        self.amounts: list[int] = [first]
        self.yields: list[float] = [first / HUNDREDTHS]
        self.current = 0
        self.best = 0
        self.score: int = first
        self.fees = 0
        self.memory: dict[Any, Any] = {}

    def state(self) -> State:
        # Filled in by hand: this is the judge's hottest code, and a constructor adds a third to it.
        state, yields = _blank(self.state_class), self.yields
        state.round = round_ = len(self.moves) + 2
        state.rounds = self.rounds
        state.remaining = self.rounds - round_ + 1
        state.blocks = self.blocks
        state.cost = self.cost
        state.dist = self.dist
        state.yields = yields.copy()
        state.current_index = self.current
        state.current_yield = yields[self.current]
        state.best_index = self.best
        state.best_yield = yields[self.best]
        state.score = self.score / HUNDREDTHS
        state.memory = self.memory
        return state

    def read(self, answer: object) -> int:
        if not isinstance(answer, str):
            return as_index(answer, len(self.yields))
        if answer == "best":
            on_best = self.yields[self.current] == self.yields[self.best]
            return self.current if on_best else self.best
        if answer == "explore":
            return len(self.yields)
        if answer == "stay":
            return self.current
        raise IllegalMove

    def step(self, move: int) -> None:
        if move != self.current:
            self.travel(move)
        self.moves.append(move)
        if move == len(self.amounts):
            amount = self.reveal(move, 0)
            self.amounts.append(amount)
            self.yields.append(amount / HUNDREDTHS)
            if amount > self.amounts[self.best]:
                self.best = move
        self.score += self.amounts[move]

    def travel(self, move: int) -> None:
        """Pay the fee, and go to a visited block or the next unvisited one."""
        if not 0 <= move <= len(self.yields) or move == self.blocks:
            raise IllegalMove
        self.current = move
        self.score -= self.fee
        self.fees += self.fee

    def total(self, map_: object) -> int:
        return self.score
