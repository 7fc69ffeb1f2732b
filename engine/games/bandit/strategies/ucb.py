"""UCB1: pull the arm with the highest rate + √(C·ln t ÷ pulls). Lecture, section 4.2.

C = 2 is the constant of the proof (Auer, Cesa-Bianchi and Fischer, 2002). Less explores less.
"""

from math import log, sqrt

C = 2


def decide(state):
    if state.round <= state.arms:
        return state.round - 1
    optimism = C * log(state.round)
    bounds = [
        won / pulls + sqrt(optimism / pulls)
        for won, pulls in zip(state.successes, state.counts, strict=True)
    ]
    return bounds.index(max(bounds))
