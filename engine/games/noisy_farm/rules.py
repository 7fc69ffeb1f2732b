"""The rules of one noisy game: Node Farm's, except that every dig pays something new."""

from dataclasses import dataclass
from typing import Any

from engine.game import Briefing, Reveal
from engine.games.farm.rules import HUNDREDTHS, FarmPlay, State


@dataclass
class NoisyState(State):
    counts: list[int]


class NoisyPlay(FarmPlay):
    """Here `amounts` is all that each block has paid, and `yields` its mean."""

    def __init__(self, rounds: int, blocks: int, briefing: Briefing, reveal: Reveal) -> None:
        super().__init__(rounds, blocks, briefing, reveal)
        self.state_class = NoisyState
        self.counts = [1]

    def state(self) -> Any:
        state: Any = FarmPlay.state(self)
        state.counts = self.counts.copy()
        return state

    def step(self, move: int) -> None:
        if move != self.current:
            self.travel(move)
        self.moves.append(move)
        counts, amounts, yields, best = self.counts, self.amounts, self.yields, self.best
        if move == len(counts):
            counts.append(0)
            amounts.append(0)
            yields.append(0.0)
        paid = self.reveal(move, counts[move])
        self.score += paid
        counts[move] += 1
        amounts[move] += paid
        record = yields[best]
        # One division of integers, so that equal means are equal floats.
        mean = yields[move] = amounts[move] / (HUNDREDTHS * counts[move])
        if mean > record:
            self.best = move
        elif move == best or mean == record:
            self.best = yields.index(max(yields))
