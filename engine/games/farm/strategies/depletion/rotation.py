"""Rotation (轮作), for blocks that deplete: leave when a new block would pay more for each round.

The blocks seen so far stand for the new one. Like a forager who leaves a patch once it falls to the
average of the land, it digs each block down to one level and never pays to move for less.
"""

import numpy as np

MIN_SAMPLE = 6
HOPE = 1.5  # A sample hides the tail, so one more block is imagined: this times the best seen.


def surplus(first, level, state):
    """What blocks pay above `level` until they fall to it, and how many rounds that takes."""
    keep = 1 - state.depletion
    digs = np.clip(np.ceil(np.log(level / first) / np.log(keep)), 1, state.remaining)
    return first * (1 - keep**digs) / state.depletion - digs * level, digs


def choose(state, fresh):
    """`fresh` holds the yields that a new block may have."""
    here, best = state.current_yield, state.best_yield
    unvisited = state.blocks - len(state.yields)
    gains, digs = surplus(fresh, here, state)
    if state.no_return:  # The blocks that are left must last to the end.
        enough = unvisited * digs.mean() > state.remaining / 2
        return "explore" if enough and gains.mean() > state.cost else "stay"
    looking_pays = unvisited > 0 and gains.mean() > state.cost
    gain, rounds_there = surplus(best, here, state)
    if gain <= state.cost:
        return "explore" if looking_pays else "stay"
    if looking_pays:
        # Going back must beat looking on, and its fee counts against it.
        rate = here + (gain - state.cost) / rounds_there
        return "explore" if surplus(fresh, rate, state)[0].mean() > state.cost else "best"
    # The better block can wait, while there is time for both.
    return "best" if rounds_there >= state.remaining or not unvisited else "stay"


def decide(state):
    seen = state.memory.setdefault("first yields", [])
    if len(seen) < len(state.yields):
        seen.append(state.current_yield / (1 - state.depletion))
    if len(seen) < min(MIN_SAMPLE, state.blocks / 10, state.rounds / 10):
        return "explore"
    return choose(state, np.array([*seen, HOPE * max(seen)]))
