"""The one-step rule (一步规则) with estimation error folded in. Paper, sections 4.1 and 8.

Explore while (ℓ − 1)·CAL·g(y) + E[X] − y > 2c, as in the paper. But the best observed mean is
partly luck, so y cannot be that. Bayes' rule gives a belief about the map, and from it one about
each block's true yield. A block is worth its expected yield, plus some for what more digs may show.
"""

from itertools import product

import numpy as np

NOISE = 0.3
CAL = 0.65  # Multiplies g(y). Below 1, because one dig can hide a good block.
TAIL = 2.0  # A find counts for at most this many times y, because a share cannot pass 100%.
OPTIMISM = 1.5  # Standard deviations added to a block's worth, at the start of a game.
PAYBACK = 5  # Rounds in which a move between known blocks must earn its fee back.

# Beliefs are weights on these possible yields.
LOGS = np.arange(-2, 10, 0.05)
YIELDS = np.exp(LOGS)


def densities(family, x):
    """For some shapes that the family can have: how common yield ÷ scale = x is, unnormalised."""
    if family == "uniform":
        return [x < 1]
    if family == "normal":
        return [np.exp(-0.5 * ((x - 1) / spread) ** 2) for spread in (0.18, 0.25, 0.32)]
    if family == "beta":
        shapes = product((1.5, 2.2), (5.5, 8.5))
        return [x ** (a - 1) * np.maximum(1 - x, 0) ** (b - 1) for a, b in shapes]
    if family == "lognormal":
        return [np.exp(-0.5 * (np.log(x) / sigma) ** 2) / x for sigma in (0.6, 0.9, 1.2)]
    if family == "pareto":
        return [(x > 1) / x ** (alpha + 1) for alpha in (1.6, 2.15, 2.7)]
    return [
        0.95 * (abs(x - 1) < 0.5) + 0.05 * (abs(x / gold - 1) < 0.2) / (0.4 * gold)
        for gold in (3.5, 4.5, 5.5)
    ]


def possible_maps(dist):
    """A row for each family, shape and scale: the chance that a block has each of YIELDS."""
    families = [dist] if dist else ["uniform", "normal", "beta", "lognormal", "pareto", "bimodal"]
    x = YIELDS / np.geomspace(40, 400, 24)[:, None]
    rows = np.vstack([each * x for family in families for each in densities(family, x)])
    rows = rows / rows.sum(axis=1, keepdims=True)
    return rows + 1e-12  # No dig may look impossible.


def likelihood(mean, digs):
    """How well each of YIELDS explains a block's observed mean."""
    variance = np.log1p(np.expm1(NOISE**2) / digs)
    centre = min(max(np.log(mean) + variance / 2, LOGS[0]), LOGS[-1])
    return np.exp((LOGS - centre) ** 2 / (-2 * variance))


class Beliefs:
    def __init__(self, state):
        self.maps = possible_maps(state.dist)
        self.weights = np.ones(len(self.maps))
        self.evidence = np.empty((min(state.blocks, state.rounds), len(YIELDS)))
        self.seen = 0

    def learn(self, state):
        """Take in the last dig. Only a block's first dig is used to learn about the map."""
        here = state.current_index
        self.evidence[here] = likelihood(state.current_yield, state.counts[here])
        if here == self.seen:
            self.seen += 1
            self.weights *= self.maps @ self.evidence[here]
            self.weights /= self.weights.sum()
            self.fresh = self.weights @ self.maps  # The belief about an unvisited block.
            self.moments = np.array([self.fresh, self.fresh * YIELDS, self.fresh * YIELDS**2])
            self.average = self.fresh @ YIELDS
            self.means, self.errors = self.estimate(self.evidence[: self.seen].T)
        else:
            self.means[here], self.errors[here] = self.estimate(self.evidence[here])

    def estimate(self, evidence):
        """The mean and standard deviation of a true yield, given the evidence."""
        mass, first, second = self.moments @ evidence
        mean = first / mass
        return mean, abs(second / mass - mean**2) ** 0.5


def decide(state):
    if not state.memory:
        state.memory["beliefs"] = Beliefs(state)
    beliefs = state.memory["beliefs"]
    beliefs.learn(state)

    worth = beliefs.means + OPTIMISM * state.remaining / state.rounds * beliefs.errors
    best = worth.argmax()
    y = worth[best]
    gain = beliefs.fresh @ (np.minimum(np.maximum(YIELDS, y), TAIL * y) - y)
    balance = (state.remaining - 1) * CAL * gain + beliefs.average - y
    if balance > 2 * state.cost and beliefs.seen < state.blocks:
        return "explore"
    advantage = y - worth[state.current_index]
    return best if advantage * min(PAYBACK, state.remaining) > state.cost else "stay"
