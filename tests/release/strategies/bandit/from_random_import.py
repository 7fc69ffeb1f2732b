from random import choice, random


def decide(state):
    arms = range(state.arms)
    if random() < 0.1:
        return choice(arms)
    return max(arms, key=lambda arm: (state.successes[arm] + 1) / (state.counts[arm] + 2))
