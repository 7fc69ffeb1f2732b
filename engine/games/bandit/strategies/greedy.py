"""Greedy (贪心): pull each arm once, then always the best rate so far. Lecture, section 4.2.

A good arm whose first pull fails may never get a second (section 5.3).
"""


def decide(state):
    if state.round <= state.arms:
        return state.round - 1
    rates = [won / pulls for won, pulls in zip(state.successes, state.counts, strict=True)]
    return rates.index(max(rates))
