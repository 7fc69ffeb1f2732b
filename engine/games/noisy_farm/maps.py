"""From a seed to a noisy map. A seed keeps its luck for ever, so this arithmetic is fixed."""

from dataclasses import dataclass, replace
from hashlib import shake_256
from math import exp
from statistics import NormalDist
from typing import TYPE_CHECKING

from engine.games.farm import maps as farm

if TYPE_CHECKING:
    from engine.games.noisy_farm.game import NoisyFarm

NOISE = 0.3
DRIFT = 0.045
"""Half the noise squared, which makes a block's yield the mean of its digs."""

normal_quantile = NormalDist().inv_cdf


@dataclass(frozen=True)
class NoisyMap(farm.FarmMap):
    """`yields` are the true ones. Digs are hashed on demand: a table of them would be huge."""

    def reveal(self, place: int, visits: int) -> int:
        # The first number of `uniforms`, without the cost of an array in every round.
        text = f"nodefarm:noisy-farm-dig:{place}:{visits}:{self.seed}"
        word = int.from_bytes(shake_256(text.encode()).digest(8))
        luck = normal_quantile(((word >> 12) + 0.5) / 2**52)
        return int(self.yields[place] * exp(NOISE * luck - DRIFT) + 0.5) or 1

    def without_noise(self) -> farm.FarmMap:
        fee, _first_dig, dist = self.briefing
        return replace(farm.FarmMap(**vars(self)), briefing=(fee, self.yields[0], dist))


def make_map(game: "NoisyFarm", seed: str) -> NoisyMap:
    map_ = NoisyMap(**vars(farm.make_map(game, seed)))
    fee, _true_yield, dist = map_.briefing
    return replace(map_, briefing=(fee, map_.reveal(0, 0), dist))
