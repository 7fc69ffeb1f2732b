"""Model-written copies, none of which was used to choose a constant: (original, how, disguise)."""

from benchmarks.copies.disguises import chain, edited, hidden, more_looks, renamed, wrapped

AS_A_CLASS = wrapped("""
class Agent:
    def __init__(self):
        self.history = []

    def act(self, view):
        self.history.append(advice(view))
        return view.best_index if self.history[-1] == "best" else self.history[-1]

def decide(view):
    return view.memory.setdefault("agent", Agent()).act(view)
""")
OWN_LAST_MOVE = wrapped("""
def decide(state):
    return 0 if state.remaining == 1 else advice(state)
""")
OWN_LIMITS = wrapped("""
def decide(state):
    if len(state.yields) < 6:
        return "explore"
    return "best" if len(state.yields) >= 110 else advice(state)
""")
OWN_PUBLIC_MAPS = wrapped("""
def decide(state):
    if round(state.cost * 100) % 20 == 7:  # Stands for a table of maps that it recognises.
        return "explore" if len(state.yields) < 31 else "best"
    return advice(state)
""")
MARGINAL_REWRITTEN = """
from heapq import nlargest
from statistics import fmean
def decide(s):
    n = len(s.yields)
    warm_up = {"beta": 12, "lognormal": 20, "pareto": 30, "bimodal": 30}.get(s.dist, 10)
    if n >= warm_up:
        a, b = nlargest(2, s.yields)
        if (a - b) * (s.remaining - 1) <= (n + 1) * (a + s.cost + s.cost - fmean(s.yields)):
            return s.best_index
    return "explore"
"""
THRESHOLD_REWRITTEN = """
from numpy import mean, std
def decide(s):
    seen = s.yields
    if len(seen) == 60 or (len(seen) >= 10 and (seen[-1] - mean(seen)) / std(seen) >= 2):
        return s.best_index
    return "explore"
"""
HILL_REWRITTEN = """
import numpy as np
def tail_index(top):
    return np.clip(np.log(top[1:] / top[0]).mean(), 1e-3, 0.6)
def decide(state):
    data = np.sort(state.yields)
    if data.size >= 12:
        top = data[-int(np.sqrt(data.size)) - 2 :]
        g = tail_index(top)
        p = (top.size - 1) / data.size * (top[0] / top[-1]) ** (1 / g)
        if p * top[-1] * state.remaining / (1 / g - 1) + data.mean() <= top[-1] + state.cost:
            return "best"
    return "explore"
"""
PULLED_OUT = edited(
    ("def decide(s):\n", "def decide(s):\n    seen = list(s.yields)\n    n_ = len(seen)\n"),
    ("len(s.yields)", "n_"),
)

COPIES = {
    "farm": [
        ("champion", "hidden", hidden),
        ("champion", "as a class", chain(AS_A_CLASS, renamed)),
        ("champion", "weights rescaled", edited(("/ 1000", "/ 1002"))),
        ("champion", "dearer fee", edited(("state.cost,", "1.1 * state.cost,"))),
        ("champion", "nudged, hidden", chain(edited(("s > 0", "s > -0.15")), hidden)),
        ("champion", "one more look, hidden", chain(more_looks(1), renamed, hidden)),
        ("champion", "own limits", chain(OWN_LIMITS, hidden)),
        ("champion", "own last move", chain(OWN_LAST_MOVE, hidden)),
        ("champion", "own play on some maps", chain(OWN_PUBLIC_MAPS, hidden)),
        ("champion-points", "renamed", renamed),
        ("champion-points", "nudged, hidden", chain(edited(("s > 0", "s > -0.2")), hidden)),
        ("champion-points", "one more look", chain(more_looks(1), renamed)),
        ("predictor", "renamed, hidden", chain(renamed, hidden)),
        ("predictor", "as a class", AS_A_CLASS),
        ("predictor", "dearer fee", edited(("(1 + below)", "(1.1 + below)"))),
        (
            "predictor",
            "table nudged",
            edited(("1.31, 1.27", "1.3, 1.3"), ("1.09, 1.15", "1.1, 1.2")),
        ),
        ("predictor", "two more looks, hidden", chain(more_looks(2), hidden)),
        ("threshold", "rewritten", lambda _: THRESHOLD_REWRITTEN),
        ("threshold", "one more look, renamed", chain(more_looks(1), renamed)),
        ("marginal", "rewritten", lambda _: MARGINAL_REWRITTEN),
        ("marginal", "nudged, hidden", chain(edited(("+ 2 * state", "+ 1.8 * state")), hidden)),
        ("hill", "rewritten", lambda _: HILL_REWRITTEN),
        ("hill", "one more look, hidden", chain(more_looks(1), hidden)),
        ("kernel", "nudged, renamed", chain(edited(("1.06", "1.1")), renamed)),
        ("section-four", "hidden", hidden),
        (
            "section-four",
            "nudged, hidden",
            chain(edited(("1.2 *", "1.25 *"), ("0.7", "0.72")), hidden),
        ),
        ("particles", "other seed, hidden", chain(edited(("rng(7)", "rng(2024)")), hidden)),
        ("backward-table", "nudged, hidden", chain(edited(("- 0.2", "- 0.25")), hidden)),
        (
            "one-rule-each",
            "nudged, hidden",
            chain(edited(("1.33", "1.35"), ("2.4", "2.5")), hidden),
        ),
        ("mean-multiples", "a count pulled out", PULLED_OUT),
        ("top-five-gaps", "nudged, hidden", chain(edited(("0.7", "0.72")), hidden)),
        ("decaying-multiple", "one more look", chain(more_looks(1), renamed)),
        ("gaussian-improvement", "as a class, hidden", chain(AS_A_CLASS, hidden)),
        ("evolved-line", "nudged, hidden", chain(edited(("vote > 0", "vote > 0.03")), hidden)),
        ("sigmas-by-family", "a count pulled out", chain(PULLED_OUT, renamed)),
        ("misses-by-family", "one more look", more_looks(1)),
        ("jittered-bootstrap", "renamed, hidden", chain(renamed, hidden)),
        ("pareto-for-all", "nudged, a look", chain(edited(("0.5", "0.52")), more_looks(1), hidden)),
    ],
    "noisy-farm": [
        ("one-step", "renamed", renamed),
        ("one-step", "nudged, hidden", chain(edited(("TAIL = 2.0", "TAIL = 2.1")), hidden)),
        ("one-step", "less optimism", edited(("OPTIMISM = 1.5", "OPTIMISM = 1.3"))),
        ("one-step", "one more look, hidden", chain(more_looks(1), hidden)),
        ("one-step", "own last move", OWN_LAST_MOVE),
        ("empirical-bayes", "nudged, hidden", chain(edited(("0.5 * gain", "0.52 * gain")), hidden)),
        ("confirmed-outlier", "one more look", more_looks(1)),
        ("play-off", "hidden", hidden),
    ],
    "bandit": [
        ("thompson", "renamed, hidden", chain(renamed, hidden)),
        ("thompson", "own last move", OWN_LAST_MOVE),
        ("thompson", "nudged", edited(("(1 + won", "(1.1 + won"))),
        ("variance-ucb", "hidden", hidden),
        ("wilson", "ending changed, hidden", chain(edited(("> 200", "> 150")), hidden)),
        ("bold-ucb", "nudged, hidden", chain(edited(("0.2 *", "0.21 *")), hidden)),
    ],
}
