"""From a seed to a noisy map. A seed keeps its luck for ever, so this arithmetic is fixed."""

from dataclasses import dataclass, fields, replace
from hashlib import shake_256
from math import exp
from statistics import NormalDist

from engine.games.farm import maps as farm

normal_quantile = NormalDist().inv_cdf


@dataclass(frozen=True)
class NoisyMap(farm.FarmMap):
    """`yields` are the true ones. Digs are hashed on demand: a table of them would be huge."""

    noise: float
    drift: float
    """Half the noise squared, which makes a block's yield the mean of its digs."""

    def reveal(self, place: int, visits: int) -> int:
        # The first number of `uniforms`, without the cost of an array in every round.
        text = f"nodefarm:noisy-farm-dig:{place}:{visits}:{self.seed}"
        word = int.from_bytes(shake_256(text.encode()).digest(8))
        luck = normal_quantile(((word >> 12) + 0.5) / 2**52)
        return int(self.yields[place] * exp(self.noise * luck - self.drift) + 0.5) or 1

    def without_noise(self) -> farm.FarmMap:
        fee, _first_dig, dist = self.briefing
        shared = {each.name: getattr(self, each.name) for each in fields(farm.FarmMap)}
        return replace(farm.FarmMap(**shared), briefing=(fee, self.yields[0], dist))


def with_noise(quiet: farm.FarmMap, percent: int) -> NoisyMap:
    map_ = NoisyMap(**vars(quiet), noise=percent / 100, drift=percent**2 / 20_000)
    fee, _true_yield, dist = map_.briefing
    return replace(map_, briefing=(fee, map_.reveal(0, 0), dist))
