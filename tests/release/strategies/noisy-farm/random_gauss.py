# gauss makes two numbers at a time, so 199 draws leave one over, which no other map may get.
import random


def decide(state):
    draw = random.gauss(0, 1)
    if state.round in (2, state.rounds):
        print(f"{draw:.6f}")
    return "explore" if draw > state.round / 40 - 1 else "best"
