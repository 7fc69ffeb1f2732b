"""What Node Farm and the noisy farm share: the settings of their maps, and the replay."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar

from engine.game import Briefing, Game, Turn
from engine.games.farm.baseline import best_k
from engine.games.farm.rules import HUNDREDTHS, FarmPlay
from engine.parameters import Parameter, advanced_settings, parameter, parameters_of
from engine.text import N_, BadInput

if TYPE_CHECKING:
    from engine.games.farm.maps import FarmMap


def _range(label: str, low: float, high: float, percent: bool = False) -> Parameter:
    return Parameter("range", label, low, high, percent=percent, advanced=True)


@lru_cache(maxsize=256)
def _with_settings(state_class: type, game: "BaseFarm") -> type:
    """`state.settings` is kept on the class, where it costs a round nothing."""
    settings = MappingProxyType({name: getattr(game, name) for name in parameters_of(game)})
    return type(state_class.__name__, (state_class,), {"settings": settings})


@dataclass(frozen=True)
class BaseFarm(Game):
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

    rounds: int = parameter(200, Parameter("count", N_("Rounds"), 2, 5000))
    family: str | None = parameter(None, Parameter("family", N_("Family of maps")))
    blocks: int = parameter(300, Parameter("count", N_("Blocks"), 1, 5000))
    hide_family: bool = parameter(False, Parameter("switch", N_("Do not announce the family")))
    weights: tuple[float, ...] = parameter(
        (1, 1, 1, 1, 1, 1),
        Parameter("weights", N_("Weights of the families"), 0, 1000, percent=True, advanced=True),
    )
    fee_percent: tuple[float, float] = parameter(
        (5, 60), _range(N_("Fee, in percent of the median yield"), 1, 1000, percent=True)
    )
    normal_spread: tuple[float, float] = parameter(
        (0.15, 0.35), _range(N_("Normal: deviation ÷ mean"), 0.05, 1)
    )
    beta_a: tuple[float, float] = parameter((1.2, 2.5), _range(N_("Beta: shape a"), 0.5, 20))
    beta_b: tuple[float, float] = parameter((4, 10), _range(N_("Beta: shape b"), 0.5, 20))
    lognormal_sigma: tuple[float, float] = parameter(
        (0.5, 1.3), _range(N_("Lognormal: σ"), 0.1, 2.5)
    )
    pareto_alpha: tuple[float, float] = parameter(
        (1.3, 3), _range(N_("Pareto: exponent α"), 1.1, 10)
    )
    gold_percent: tuple[float, float] = parameter(
        (2, 8), _range(N_("Bimodal: percent of gold blocks"), 0.5, 50, percent=True)
    )
    gold_worth: tuple[float, float] = parameter(
        (3, 6), _range(N_("Bimodal: gold ÷ ordinary yield"), 2, 50)
    )

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.family and not self.weights[list(self.families).index(self.family)]:
            raise BadInput(
                "bad_parameter",
                N_("Every map is to be of the family %(family)s, but its weight is 0."),
                family=self.family,
            )

    @property
    def parameters(self) -> dict[str, Any]:
        """Commitments and stored results quote these, so unused settings must not show."""
        basic = [name for name, wanted in parameters_of(self).items() if not wanted.advanced]
        return {name: getattr(self, name) for name in basic} | advanced_settings(self)

    @property
    def baseline(self) -> str:
        """Contests that set only the basic parameters have always been compared with K = 40."""
        return f"commit-{best_k(self) if advanced_settings(self) else 40}"

    @property
    def legal_moves(self) -> str:
        return N_(
            'The legal moves are "explore" (while an unvisited block is left), "stay", "best", '
            "or the index of a visited block: a whole number from 0 to len(state.yields) - 1."
        )

    @property
    def chances(self) -> dict[str, float]:
        """The families that can occur, each with its share of the maps."""
        if self.family:
            return {self.family: 1}
        weighted = zip(self.families, self.weights, strict=True)
        return {family: weight / sum(self.weights) for family, weight in weighted if weight}

    def make_map(self, seed: str) -> "FarmMap":
        from engine.games.farm.maps import make_map  # NumPy stays out of the sandbox.

        return make_map(self, seed)

    @abstractmethod
    def new_play(self, briefing: Briefing) -> FarmPlay: ...

    def start(self, briefing: Briefing) -> FarmPlay:
        play = self.new_play(briefing)
        play.state_class = _with_settings(play.state_class, self)
        return play

    def turns(self, map_: "FarmMap", moves: Sequence[int]) -> list[Turn]:
        play = self.start(map_.briefing)
        turns = [Turn(1, 0, explored=True, gain=play.score, fee=0)]
        for number, move in enumerate(moves, start=2):
            score, fees, seen = play.score, play.fees, len(play.yields)
            play.step(move, map_)
            fee = play.fees - fees
            turns.append(Turn(number, move, move == seen, play.score - score + fee, fee))
        return turns

    def ceiling(self, yields: Sequence[int]) -> int:
        """The most that these blocks could pay in a game."""
        return self.rounds * max(yields)

    @abstractmethod
    def commit_totals(self, map_: Any) -> Callable[[int], int]:
        """The total of `commit-K` on a map, as a quick function of K."""
