"""The one-step rule (section 4.1) for any ranges, which it reads from `state.settings`.

Each shape and scale that the settings allow is weighted by how well it explains the blocks seen.
"""

from itertools import product
from statistics import NormalDist

import numpy as np

STEP = 0.005  # Yields and scales lie on one logarithmic grid, so that scaling is a shift.
X = np.exp(np.arange(-1800, 1800) * STEP)
SCALES = np.arange(round(np.log(40) / STEP), round(np.log(400) / STEP) + 1)
CAP = 3  # A find counts for at most this many times y or the mean: a share cannot pass 100%.


def normal(spread):
    """Draws below 0 become the least yield, 0.01, which has the grid's first cell."""
    density = np.exp(-0.5 * ((X - 1) / spread) ** 2) / (spread * np.sqrt(2 * np.pi))
    density[0] += NormalDist(1, spread).cdf(0) / (X[0] * STEP)
    return density


# For each family: its ranges, and how common yield ÷ scale = X is, unnormalised.
FAMILIES = {
    "uniform": ((), lambda: X < 1),
    "normal": (("normal_spread",), normal),
    "beta": (
        ("beta_a", "beta_b"),
        lambda a, b: (X < 1) * X ** (a - 1) * np.maximum(1 - X, STEP) ** (b - 1),
    ),
    "lognormal": (("lognormal_sigma",), lambda sigma: np.exp(-0.5 * (np.log(X) / sigma) ** 2) / X),
    "pareto": (("pareto_alpha",), lambda alpha: (X >= 1) / X ** (alpha + 1)),
    "bimodal": (
        ("gold_percent", "gold_worth"),
        lambda percent, worth: (
            (100 - percent) * (abs(X - 1) < 0.5)
            + percent * (abs(X / worth - 1) < 0.2) / (0.4 * worth)
        ),
    ),
}


class Beliefs:
    """Its tables have a row for each shape. `weights` also has a column for each scale."""

    def __init__(self, state):
        rows, priors = [], []
        for (family, (ranges, density)), weight in zip(
            FAMILIES.items(), state.settings["weights"], strict=True
        ):
            if weight and (state.dist or state.settings["family"]) in (family, None):
                middles = [np.linspace(*state.settings[name], 9)[1::2] for name in ranges]
                shapes = list(product(*map(np.unique, middles)))
                rows += [density(*shape) * X for shape in shapes]
                priors += [weight / len(shapes)] * len(shapes)
        chances = np.array(rows) / np.sum(rows, axis=1, keepdims=True)
        self.chances = chances + 1e-9  # No block may look impossible.
        self.weights = np.outer(priors, np.ones(len(SCALES)))
        # E[min(yield, x)] for each x of X, from the chance that a block is above each.
        self.capped = np.cumsum((1 - chances.cumsum(1)) * X * np.expm1(STEP), axis=1)

    def columns(self, value):
        return np.clip(round(np.log(value) / STEP) - SCALES + len(X) // 2, 0, len(X) - 1)

    def learn(self, value):
        self.weights *= self.chances[:, self.columns(value) if value > 0.01 else [0]]
        self.weights /= self.weights.sum()

    def mean_up_to(self, value):
        means = self.weights * self.capped[:, self.columns(value)]
        return means.sum(0) @ np.exp(SCALES * STEP)


def decide(state):
    if state.memory.get("settled"):
        return "stay"
    if not state.memory:
        state.memory["beliefs"] = Beliefs(state)
    beliefs, y = state.memory["beliefs"], state.best_yield
    beliefs.learn(state.current_yield)
    mean = beliefs.mean_up_to(CAP * max(y, beliefs.mean_up_to(1e9)))
    gain = (state.remaining - 1) * (mean - beliefs.mean_up_to(y))
    fees = state.cost * (2 if state.current_yield == y else 1)  # Or the way back is owed anyway.
    if len(state.yields) < state.blocks and gain > y - mean + fees:
        return "explore"
    state.memory["settled"] = True
    return "best"
