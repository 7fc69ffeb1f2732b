import numpy as np

np.random.seed(7)


def decide(state):
    if state.round == 80:
        np.random.seed(len(state.yields) + state.best_index)
    if state.round == 140:
        np.random.seed()
    return "explore" if np.random.random() < 0.25 else "best"
