from numpy.random import beta, default_rng, permutation, rand

generator = default_rng(3)


def decide(state):
    if state.round % 25 == 1:
        wins, pulls = state.successes, state.counts
        draws = [beta(1 + wins[arm], 1 + pulls[arm] - wins[arm]) for arm in range(state.arms)]
        state.memory["arm"] = draws.index(max(draws))
    if rand() < 0.02:
        return permutation(state.arms)[generator.integers(state.arms)]
    return state.memory["arm"]
