"""Explore, then commit (先探后守): dig K blocks once each, then follow the best observed mean.

A block that only had a lucky first dig loses its lead as it is dug again, and "best" moves on.
"""

K = 40


def decide(state):
    return "explore" if len(state.yields) < min(K, state.blocks) else "best"
