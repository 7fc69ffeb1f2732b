from scipy.stats import beta, randint

any_arm = randint(0, 10)


def decide(state):
    if state.round % 100 == 0:
        return any_arm.rvs()
    if state.round % 250 == 1:
        losses = [n - wins + 1 for n, wins in zip(state.counts, state.successes, strict=True)]
        belief = beta([wins + 1 for wins in state.successes], losses)
        state.memory["arm"] = belief.rvs().argmax()
    return state.memory["arm"]
