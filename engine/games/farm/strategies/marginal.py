"""Marginal gain (边际收益停止): explore while one more look seems to pay. Paper, section 3.

A new block is a record with probability 1/(n+1), whatever the distribution. The size of the record
is guessed from the gap between the two best blocks, which says nothing of a tail not yet seen.
"""

MIN_SAMPLE = {
    "uniform": 10,
    "normal": 10,
    "beta": 12,
    "lognormal": 20,
    "pareto": 30,
    "bimodal": 30,
    None: 20,  # The family is not announced. The paper gives no number.
}


def worth_a_look(state):
    seen = len(state.yields)
    if seen < max(2, MIN_SAMPLE[state.dist]):
        return True
    second, first = sorted(state.yields)[-2:]
    gain = (state.remaining - 1) / (seen + 1) * (first - second)
    return gain > first - sum(state.yields) / seen + 2 * state.cost


def decide(state):
    if state.memory.get("settled"):
        return "stay"
    if len(state.yields) < state.blocks and worth_a_look(state):
        return "explore"
    state.memory["settled"] = True
    return "best"
