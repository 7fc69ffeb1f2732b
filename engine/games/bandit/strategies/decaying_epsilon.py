"""Decaying ε (ε 逐渐变小): ε-greedy with ε = K × arms ÷ round. Lecture, section 4.2."""

import random

K = 5


def decide(state):
    if state.round <= state.arms:
        return state.round - 1
    if random.random() < K * state.arms / state.round:
        return random.randrange(state.arms)
    rates = [won / pulls for won, pulls in zip(state.successes, state.counts, strict=True)]
    return rates.index(max(rates))
