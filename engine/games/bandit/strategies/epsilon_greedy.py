"""ε-greedy (ε-贪心): any arm with probability ε, else the best rate. Lecture, section 4.2."""

import random

EPSILON = 0.1


def decide(state):
    if state.round <= state.arms:
        return state.round - 1
    if random.random() < EPSILON:
        return random.randrange(state.arms)
    rates = [won / pulls for won, pulls in zip(state.successes, state.counts, strict=True)]
    return rates.index(max(rates))
