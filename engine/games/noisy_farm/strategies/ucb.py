"""UCB: go where mean + C × overall mean × √(ln t ÷ digs) is highest. Paper, section 3.

A new block competes as if it had been dug once, and had paid the overall mean times an optimism
that grows with the family's tail.
"""

from math import log, sqrt

C = 0.4
OPTIMISM = {
    "uniform": 0.9,
    "normal": 1.0,
    "beta": 1.1,
    "lognormal": 1.4,
    "pareto": 1.6,
    "bimodal": 1.4,
    None: 1.2,
}


def decide(state):
    blocks = list(zip(state.yields, state.counts, strict=True))
    overall = sum(mean * digs for mean, digs in blocks) / (state.round - 1)
    bonus = C * overall * sqrt(log(state.round))
    bounds = [mean + bonus / sqrt(digs) for mean, digs in blocks]
    best = max(bounds)
    if len(blocks) < state.blocks and overall * OPTIMISM[state.dist] + bonus > best:
        return "explore"
    return bounds.index(best)
