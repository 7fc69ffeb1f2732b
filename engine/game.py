"""The interface that every game gives to the referee, the sandbox, local play and replays.

A move is the index of the place (a block, an arm) where a round is spent. Amounts are integers in
the game's own unit, so that equal totals tie exactly. This module and each game's rules stay free
of NumPy, because the sandbox forks faster without it.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any, ClassVar

from engine.parameters import check_parameters

Briefing = Sequence[Any]
"""What a strategy may know about a map before its first move. It travels as JSON."""


class IllegalMove(Exception):
    """The rules do not allow the move, or the answer names no move."""


@dataclass(frozen=True)
class Map(ABC):
    """The hidden side of one game. It never enters the sandbox."""

    seed: str
    family: str
    ceiling: int
    briefing: Briefing

    @abstractmethod
    def reveal(self, place: int, visits: int) -> int:
        """What a visit shows, after that many earlier visits to the place."""


class Play(ABC):
    """One game in progress. It knows only the briefing and the outcomes that it has learnt.

    A move is committed before its outcome is learnt, so a game can wait for the referee in between.
    """

    moves: list[int]
    left: int
    """The decisions still to be made. A game that ends early sets it to 0."""
    state_class: type

    @abstractmethod
    def state(self) -> object:
        """What `decide` is told now, as a `state_class`. Changing it changes nothing here."""

    @abstractmethod
    def read(self, answer: object) -> int:
        """The move that an answer of `decide` means. Raises IllegalMove."""

    @abstractmethod
    def commit(self, move: int) -> bool:
        """Make a move, and say whether it has an outcome to learn.

        Raises IllegalMove, and then nothing has changed.
        """

    @abstractmethod
    def outcome(self, map_: Any) -> Any:
        """What the move that was just committed reveals, as a small JSON value."""

    @abstractmethod
    def learn(self, outcome: Any) -> None: ...

    @abstractmethod
    def total(self, map_: Any) -> int:
        """The score so far. Some games can only tell it from the map."""

    def step(self, move: int, map_: Map) -> None:
        """Play a whole round, where the map is at hand."""
        if not self.left:
            raise IllegalMove
        if self.commit(move):
            self.learn(self.outcome(map_))


@dataclass(frozen=True)
class Turn:
    """One round of a replay."""

    round: int
    place: int
    explored: bool
    gain: int
    fee: int
    outcome: int | None = None
    """What the strategy was shown, where that is not the gain: 1 or 0 for a pull of an arm."""


@dataclass(frozen=True)
class Game(ABC):
    """A game with its parameters, which are the fields of the subclass."""

    name: ClassVar[str]
    title: ClassVar[str]
    scale: ClassVar[int]
    """Integer units in one point of score."""
    families: ClassVar[dict[str, str]]
    """The kinds of map, each with its label."""
    first_decision: ClassVar[int]
    """The first round in which `decide` is called."""
    words: ClassVar[tuple[str, ...]]
    """The strings that `decide` may return."""

    rounds: int
    family: str | None

    def __post_init__(self) -> None:
        check_parameters(self)

    @property
    @abstractmethod
    def legal_moves(self) -> str:
        """A sentence for someone whose answer was refused."""

    @property
    @abstractmethod
    def baseline(self) -> str:
        """The house strategy that results are compared with."""

    @property
    @abstractmethod
    def references(self) -> tuple[str, ...]:
        """The house strategies shown on boards."""

    @property
    def house_folders(self) -> tuple[str, ...]:
        """Where its house strategies are. A later folder's file replaces one of the same name."""
        return ("strategies",)

    @abstractmethod
    def make_map(self, seed: str) -> Map: ...

    @abstractmethod
    def start(self, briefing: Briefing) -> Play: ...

    @abstractmethod
    def turns(self, map_: Any, moves: Sequence[int]) -> list[Turn]:
        """Every round that the moves cover, any free opening round included."""

    @abstractmethod
    def gap(self, map_: Any, moves: Sequence[int]) -> dict[str, int]:
        """Ceiling minus total for a finished game, as labelled parts that add up.

        A part may be negative, as lucky noise is.
        """

    def oracle(self, map_: Any) -> list[int]:
        """The moves of a player who knows more than entrants do, if `references` names one."""
        raise NotImplementedError

    def regret_floor(self, map_: Any) -> float | None:
        """Where the game has a Lai–Robbins line, its points of regret for each unit of ln t."""
        return None

    @property
    def parameters(self) -> dict[str, Any]:
        return asdict(self)

    @property
    def decisions(self) -> int:
        return self.rounds - self.first_decision + 1

    def replay(self, map_: Map, moves: Iterable[int]) -> Play:
        play = self.start(map_.briefing)
        for move in moves:
            play.step(move, map_)
        return play

    def total(self, map_: Map, moves: Sequence[int]) -> int:
        """The score of a whole game. Raises IllegalMove unless the moves are one."""
        if (play := self.replay(map_, moves)).left:
            raise IllegalMove
        return play.total(map_)
