import random

random.seed()
own = random.Random()


def decide(state):
    if state.round == 60:
        random.seed()
    if state.round == 120:
        own.seed()
    if state.round % 40 == 0:
        return random.Random().randrange(len(state.yields))
    if random.random() < 0.15:
        return "explore"
    return own.randrange(len(state.yields)) if own.random() < 0.1 else "best"
