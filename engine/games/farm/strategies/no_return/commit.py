"""Explore, then commit (先探后守), with no going back.

From the K-th block on, stay wherever the yield is as good as any seen.
"""

K = 40


def decide(state):
    seen = len(state.yields)
    if seen == state.blocks or (seen >= K and state.current_yield == state.best_yield):
        return "stay"
    return "explore"
