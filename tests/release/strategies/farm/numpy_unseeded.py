import numpy as np

generator = np.random.default_rng()
legacy = np.random.RandomState()


def decide(state):
    if state.round % 50 == 0:
        return np.random.default_rng().integers(len(state.yields))
    if state.round % 70 == 0:
        return np.random.RandomState().randint(len(state.yields))
    if generator.random() < 0.2:
        return "explore"
    return legacy.randint(len(state.yields)) if legacy.rand() < 0.1 else "best"
