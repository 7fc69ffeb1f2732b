import random


def decide(state):
    if state.round % 50 == 0:
        order = list(range(5))
        random.shuffle(order)
        print(state.round, order, random.sample(range(100), 3))
    if state.round < random.randint(10, 50):
        return "explore"
    return random.randrange(len(state.yields)) if random.random() < 0.1 else "best"
