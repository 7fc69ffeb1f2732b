"""From a seed to a Node Farm map. A seed keeps its map for ever, so this arithmetic is fixed.

NumPy is imported on use, so that a process can be handed a map without loading it.
"""

import math
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.game import Map
from engine.games.farm.rules import HUNDREDTHS

if TYPE_CHECKING:
    from engine.draws import Floats
    from engine.games.farm.game import Farm


@dataclass(frozen=True)
class FarmMap(Map):
    fee: int
    yields: tuple[int, ...]
    scale: float
    shape: tuple[float, ...]

    def reveal(self, place: int, visits: int) -> int:
        return self.yields[place]


def shape_of(family: str, p: float, q: float) -> tuple[float, ...]:
    """A family's shape parameters, from two uniform draws."""
    return {
        "uniform": (),
        "normal": (0.15 + 0.2 * p,),
        "beta": (1.2 + 1.3 * p, 4 + 6 * q),
        "lognormal": (0.5 + 0.8 * p,),
        "pareto": (1.3 + 1.7 * p,),
        "bimodal": (0.02 + 0.06 * p, 3 + 3 * q),
    }[family]


def unit_yields(family: str, shape: tuple[float, ...], v: "Floats", g: "Floats") -> "Floats":
    """Yields at scale 1, from two uniform draws a block."""
    import numpy as np
    from scipy.special import betaincinv, ndtri

    match family, shape:
        case "normal", (spread,):
            return 1 + spread * ndtri(v)
        case "beta", (a, b):
            return betaincinv(a, b, v)
        case "lognormal", (sigma,):
            return np.exp(sigma * ndtri(v))
        case "pareto", (alpha,):
            return v ** (-1 / alpha)
        case "bimodal", (gold_share, gold_worth):
            return np.where(g < gold_share, gold_worth * (0.8 + 0.4 * v), 0.5 + v)
    return v


def make_map(game: "Farm", seed: str) -> FarmMap:
    import numpy as np

    from engine.draws import uniforms

    u = uniforms(f"nodefarm:{game.name}:{seed}", 5 + 2 * game.blocks)
    which, size, p, q, dearness = u[:5].tolist()
    family = game.family or list(game.families)[int(6 * which)]
    scale = 40 * 10**size
    shape = shape_of(family, p, q)
    raw = scale * unit_yields(family, shape, u[5::2], u[6::2])
    amounts = np.maximum(1, np.floor(HUNDREDTHS * raw + 0.5)).astype(np.int64)
    fee = max(1, math.floor(float(np.median(amounts)) * (0.05 * 12**dearness) + 0.5))
    yields = tuple(amounts.tolist())
    return FarmMap(
        seed=seed,
        family=family,
        ceiling=game.rounds * max(yields),
        briefing=(fee, yields[0], None if game.hide_family else family),
        fee=fee,
        yields=yields,
        scale=scale,
        shape=shape,
    )
