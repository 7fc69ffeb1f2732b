# SciPy holds its own reference to NumPy's shared generator, so these draws come from one stream.
import numpy as np
from scipy import stats


def decide(state):
    if state.round == 30:
        np.random.seed(np.random.randint(1000))
    if state.round % 5:
        return "explore" if np.random.randn() > 1 else "best"
    return int(stats.norm.rvs() * 1000) % len(state.yields)
