import copy
import pickle
import random


def decide(state):
    if state.round == 2:
        state.memory["generator"] = random.Random(random.getrandbits(32))
    if state.round % 40 == 0:
        # A copy of the generator draws ahead, and must leave the original where it was.
        twin = copy.deepcopy(state) if state.round % 80 else pickle.loads(pickle.dumps(state))
        print(twin.round, twin.best_index, len(twin.yields))
        return twin.memory["generator"].randrange(len(twin.yields))
    return "explore" if state.memory["generator"].random() < 0.2 else "best"
