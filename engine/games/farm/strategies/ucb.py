"""UCB: go where the yield, plus a bonus for being little tried, is highest. Paper, section 3.

One dig tells all there is to know about a block, so the bonus only buys needless moves.
"""

import math

C = 0.4
# What a new block is hoped to yield, over the mean. The paper gives the range 0.9 to 1.6.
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
    yields = state.yields
    digs = state.memory.setdefault("digs", [])
    if len(digs) < len(yields):
        digs.append(0)
    digs[state.current_index] += 1

    mean = sum(yields) / len(yields)
    bonus = C * mean * math.sqrt(math.log(state.round))
    scores = [value + bonus / math.sqrt(times) for value, times in zip(yields, digs, strict=True)]
    highest = scores[-1] if state.no_return else max(scores)
    if len(yields) < state.blocks and mean * OPTIMISM[state.dist] + bonus > highest:
        return "explore"
    return "stay" if state.no_return else scores.index(highest)
