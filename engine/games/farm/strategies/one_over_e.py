"""The 1/e rule (1/e 法则): explore for 37% of the rounds, then hold the best. Paper, section 3.

It solves the secretary problem, where nobody can go back and only the very best counts. Neither
holds here, so it explores for too long on all but the heaviest tails.
"""

import math


def decide(state):
    if len(state.yields) < min(round(state.rounds / math.e), state.blocks):
        return "explore"
    return "best"
