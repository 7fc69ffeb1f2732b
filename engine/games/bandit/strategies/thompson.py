"""Thompson sampling (Thompson 采样): draw a believable mean for each arm, and pull the highest.

After a flat prior, the belief about an arm is Beta(1 + successes, 1 + failures).
"""

import random


def decide(state):
    draws = [
        random.betavariate(1 + won, 1 + pulls - won)
        for won, pulls in zip(state.successes, state.counts, strict=True)
    ]
    return draws.index(max(draws))
