"""The referee's side of games that are played side by side.

They take turns in a fixed order, and a turn ends with a move that reveals something. So the child's
moves need no labels, and as ever an outcome goes out only for a move that has been made.
"""

from array import array
from collections import deque
from collections.abc import Sequence

from engine.game import Game, Map, Reveal
from sandbox.cell import Cell


class Table:
    def __init__(self, game: Game, maps: Sequence[Map], cell: Cell) -> None:
        self.cell = cell
        self.decisions = game.decisions
        self.outcomes = array("q")
        self.plays = [game.start(map_.briefing, self._dealer(map_)) for map_ in maps]
        self.turns = deque(self.plays)

    def _dealer(self, map_: Map) -> Reveal:
        look_up, keep = map_.reveal, self.outcomes.append

        def reveal(place: int, visits: int) -> int:
            keep(outcome := look_up(place, visits))
            self.turns.rotate(-1)
            return outcome

        return reveal

    def step(self, move: int) -> None:
        play = self.turns[0]
        play.step(move)
        if len(play.moves) == self.decisions:
            self.turns.remove(play)

    def read(self, most: int) -> bytes:
        """Send what the moves so far have revealed, and wait for more."""
        self.cell.write(self.outcomes.tobytes())
        del self.outcomes[:]
        return self.cell.read(most)
