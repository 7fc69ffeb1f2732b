"""Explore, then commit (先探后守): look at K blocks, then hold the best. Paper, section 2."""

K = 40


def decide(state):
    if len(state.yields) < K and len(state.yields) < state.blocks:
        return "explore"
    return "best"
