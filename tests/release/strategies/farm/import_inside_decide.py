def decide(state):
    if state.round < 10:
        return "explore"
    import random

    if state.round < 60:
        return "explore" if random.random() < 0.4 else "best"
    import numpy as np

    return "explore" if np.random.rand() + random.random() < 0.4 else "best"
