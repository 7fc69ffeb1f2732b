"""ε-greedy: now and then try a new block, and otherwise hold the best. Paper, section 3.

Its looks are spread over the game, so each pays the fee twice and a late find has little time left.
"""

import random

# The paper gives the range 0.05 to 0.2, and 0.1 for a family that is not announced.
EPSILON = {
    "uniform": 0.05,
    "normal": 0.05,
    "beta": 0.1,
    "lognormal": 0.15,
    "pareto": 0.2,
    "bimodal": 0.2,
    None: 0.1,
}
LAST_ROUNDS = 15


def decide(state):
    may_explore = state.remaining > LAST_ROUNDS and len(state.yields) < state.blocks
    if may_explore and random.random() < EPSILON[state.dist]:
        return "explore"
    return "best"
