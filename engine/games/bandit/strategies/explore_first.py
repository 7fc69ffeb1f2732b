"""Explore first (先探索后利用): K pulls of each arm, then the best rate. Lecture, section 4.2.

The rates go on being updated, so an early mistake can still be put right.
"""

K = 20


def decide(state):
    if state.round <= K * state.arms:
        return (state.round - 1) % state.arms
    rates = [won / pulls for won, pulls in zip(state.successes, state.counts, strict=True)]
    return rates.index(max(rates))
