"""Node Farm: explore blocks with fixed, unknown yields, or hold the best one found."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from engine.game import Briefing, Game, Turn
from engine.games.farm.oracle import oracle_moves
from engine.games.farm.rules import HUNDREDTHS, FarmPlay
from engine.parameters import Parameter, parameter
from engine.text import N_

if TYPE_CHECKING:
    from engine.games.farm.maps import FarmMap


@dataclass(frozen=True)
class Farm(Game):
    name = "farm"
    title = N_("Node Farm")
    scale = HUNDREDTHS
    families: ClassVar = {
        "uniform": N_("Uniform"),
        "normal": N_("Normal"),
        "beta": N_("Beta"),
        "lognormal": N_("Lognormal"),
        "pareto": N_("Pareto"),
        "bimodal": N_("Bimodal"),
    }
    first_decision = 2
    words = ("explore", "stay", "best")
    legal_moves = N_(
        'The legal moves are "explore" (while an unvisited block is left), "stay", "best", '
        "or the index of a visited block: a whole number from 0 to len(state.yields) - 1."
    )
    baseline = "commit-40"
    references: ClassVar[tuple[str, ...]] = (
        "commit-40",
        "one-over-e",
        "threshold",
        "predictor",
        "oracle",
    )

    rounds: int = parameter(200, Parameter("count", N_("Rounds"), 2, 5000))
    family: str | None = parameter(None, Parameter("family", N_("Family of maps")))
    blocks: int = parameter(300, Parameter("count", N_("Blocks"), 1, 5000))
    hide_family: bool = parameter(False, Parameter("switch", N_("Do not announce the family")))

    def make_map(self, seed: str) -> "FarmMap":
        from engine.games.farm.maps import make_map  # NumPy stays out of the sandbox.

        return make_map(self, seed)

    def start(self, briefing: Briefing) -> FarmPlay:
        return FarmPlay(self.rounds, self.blocks, briefing)

    def turns(self, map_: "FarmMap", moves: Sequence[int]) -> list[Turn]:
        play = self.start(map_.briefing)
        turns = [Turn(1, 0, explored=True, gain=play.score, fee=0)]
        for number, move in enumerate(moves, start=2):
            score, fees, seen = play.score, play.fees, len(play.yields)
            play.step(move, map_)
            fee = play.fees - fees
            turns.append(Turn(number, move, move == seen, play.score - score + fee, fee))
        return turns

    def gap(self, map_: "FarmMap", moves: Sequence[int]) -> dict[str, int]:
        turns = self.turns(map_, moves)
        within_reach = self.rounds * max(map_.yields[turn.place] for turn in turns)
        return {
            N_("Best block never found"): map_.ceiling - within_reach,
            N_("Rounds spent elsewhere"): within_reach - sum(turn.gain for turn in turns),
            N_("Fees"): sum(turn.fee for turn in turns),
        }

    def oracle(self, map_: "FarmMap") -> list[int]:
        return oracle_moves(map_.yields, map_.fee, self.rounds)
