"""The settings that Node Farm and the noisy farm share, from which their maps are made."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar

from engine.games.farm.rules import HUNDREDTHS
from engine.parameters import Parameter, advanced_settings, parameter, parameters_of
from engine.places import PlacesGame
from engine.text import N_, BadInput


def _range(label: str, low: float, high: float, percent: bool = False) -> Parameter:
    return Parameter("range", label, low, high, percent=percent, advanced=True)


@dataclass(frozen=True)
class FarmSettings(PlacesGame):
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
    def chances(self) -> dict[str, float]:
        """The families that can occur, each with its share of the maps."""
        if self.family:
            return {self.family: 1}
        weighted = zip(self.families, self.weights, strict=True)
        return {family: weight / sum(self.weights) for family, weight in weighted if weight}

    def ceiling(self, yields: Sequence[int]) -> int:
        """The most that these blocks could pay in a game."""
        return self.rounds * max(yields)

    @abstractmethod
    def commit_totals(self, map_: Any) -> Callable[[int], int]:
        """The total of `commit-K` on a map, as a quick function of K."""
