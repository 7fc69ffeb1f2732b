import numpy as np


def decide(state):
    if state.round == 11:
        state.memory["saved"] = np.random.get_state()
    if state.round % 60 == 0:
        np.random.set_state(state.memory["saved"])
    return "explore" if np.random.randn() > 0.7 else "best"
