"""Threshold (阈值停止): stop at a block that stands out from those seen. Paper, section 3."""

import math

MIN_SAMPLE = 10
MAX_EXPLORE = 60
DEVIATIONS = 2.0
LAST_ROUNDS = 5  # The paper says only "near the end".


def stands_out(value, yields):
    mean = sum(yields) / len(yields)
    deviation = math.dist(yields, [mean] * len(yields)) / math.sqrt(len(yields))
    return value >= mean + DEVIATIONS * deviation


def decide(state):
    if state.memory.get("settled"):
        return "stay"
    seen = len(state.yields)
    if (
        seen >= min(MAX_EXPLORE, state.blocks)
        or state.remaining <= LAST_ROUNDS
        or (seen >= MIN_SAMPLE and stands_out(state.current_yield, state.yields))
    ):
        state.memory["settled"] = True
        return "best"
    return "explore"
