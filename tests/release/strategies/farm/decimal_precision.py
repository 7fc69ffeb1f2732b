import random
from decimal import Decimal, getcontext

getcontext().prec = 6


def decide(state):
    if state.round == 100:
        getcontext().prec = 3
    seventh = Decimal(random.randint(1, 999)) / 7
    if state.round in (99, 101):
        print(seventh)
    return "explore" if sum(seventh.as_tuple().digits) % 5 == 0 else "best"
