import random

import numpy as np


def decide(state):
    if np.random.rand() < 0.1:
        return np.random.randint(state.arms)
    if random.random() < 0.05:
        return np.random.choice(state.arms)
    return state.successes.index(max(state.successes))
