"""The rules of one bandit game."""

from dataclasses import dataclass
from operator import mul
from typing import TYPE_CHECKING, Any

from engine.game import IllegalMove, Play, Reveal
from engine.strategy.answers import as_index

if TYPE_CHECKING:
    from engine.games.bandit.maps import BanditMap

TEN_THOUSANDTHS = 10_000


@dataclass
class State:
    round: int
    rounds: int
    remaining: int
    arms: int
    counts: list[int]
    successes: list[int]
    memory: dict[Any, Any]


class BanditPlay(Play):
    def __init__(self, rounds: int, arms: int, reveal: Reveal) -> None:
        self.rounds = rounds
        self.arms = arms
        self.reveal = reveal
        self.moves = []
        self.counts = [0] * arms
        self.successes = [0] * arms
        self.memory: dict[Any, Any] = {}

    def state(self) -> State:
        played = len(self.moves)
        return State(
            played + 1,
            self.rounds,
            self.rounds - played,
            self.arms,
            self.counts.copy(),
            self.successes.copy(),
            self.memory,
        )

    def read(self, answer: object) -> int:
        if type(answer) is int and 0 <= answer < self.arms:
            return answer
        return as_index(answer, self.arms)

    def step(self, move: int) -> None:
        if not 0 <= move < self.arms:
            raise IllegalMove
        self.moves.append(move)
        pulls = self.counts[move]
        self.successes[move] += self.reveal(move, pulls)
        self.counts[move] = pulls + 1

    def total(self, map_: "BanditMap") -> int:
        return sum(map(mul, self.counts, map_.means))
