# randn makes two numbers at a time, so 3 x 199 draws leave one over, which no other map may get.
import numpy as np


def decide(state):
    draws = np.random.randn(3)
    if state.round in (2, state.rounds):
        print(f"{draws[0]:.6f}")
    return "explore" if draws[0] + draws[2] > state.round / 20 - 2 else "best"
