import numpy as np
from scipy import optimize, special


def decide(state):
    if state.round == 10:
        wish = np.random.uniform(15, 60)
        root = optimize.brentq(lambda x: special.expit(x - wish) - 0.5, 0, 100)
        start = [np.random.uniform(15, 60)]
        found = optimize.minimize(lambda x: (x[0] - root) ** 2 + (x[0] - start[0]) ** 2, start)
        state.memory["looks"] = round(found.x[0])
        print(state.memory)
    return "explore" if len(state.yields) < state.memory.get("looks", 10) else "best"
