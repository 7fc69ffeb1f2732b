"""Reservation (保留值), for no going back: settle on the first block that is good enough to keep.

It is the paper's one-step rule (section 4.1), asked about the block underfoot and not the best one.
The blocks seen stand for the next, with one imagined block above them for the tail not yet seen.
"""

MIN_SAMPLE = 8
CAL = 0.5  # Below 1, because a block that has been left is no longer there to fall back on.
TAIL = {
    "uniform": 0.1,
    "normal": 0.05,
    "beta": 0.25,
    "lognormal": 0.6,
    "pareto": 1.3,
    "bimodal": 0.5,
}
UNANNOUNCED_TAIL = 0.3


def decide(state):
    seen, y = len(state.yields), state.current_yield
    looks = min(state.remaining - 1, 2 * (state.blocks - seen))
    if state.memory.get("settled") or looks == 0:
        return "stay"
    mean = sum(state.yields) / seen
    imagined = state.best_yield + TAIL.get(state.dist, UNANNOUNCED_TAIL) * mean
    gain = sum(max(x - y, 0) for x in [*state.yields, imagined]) / (seen + 1)
    if seen < min(MIN_SAMPLE, looks / 10) or CAL * looks * gain > y - mean + state.cost:
        return "explore"
    state.memory["settled"] = True
    return "stay"
