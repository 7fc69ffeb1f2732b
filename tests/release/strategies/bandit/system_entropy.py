import os
import secrets
from os import urandom
from random import SystemRandom


def decide(state):
    if state.round == 500:
        print(secrets.token_hex(4), urandom(2).hex())
        return SystemRandom().randrange(state.arms)
    if os.urandom(1)[0] < 40:
        return secrets.randbelow(state.arms)
    return state.successes.index(max(state.successes))
