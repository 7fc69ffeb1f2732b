# statistics draws from the shared generator, though this file never imports random.
from statistics import NormalDist


def decide(state):
    return "explore" if max(NormalDist(20, 15).samples(3)) > state.round else "best"
