import random

random.seed(42)
LOOKS = random.randint(20, 40)


def decide(state):
    if len(state.yields) < LOOKS:
        return "explore"
    return random.randrange(LOOKS) if random.random() < 0.2 else "best"
