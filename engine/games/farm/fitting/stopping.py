"""Fits a champion's network by gradient ascent on the expected reward of its stopping rule.

In training the rule goes on with a probability, which sharpens towards the yes or no of real play.
The outcome of stopping at every block is known, so the gradient needs no sampled decisions.
"""

from dataclasses import dataclass
from types import ModuleType

import numpy as np

from engine.games.farm.fitting.rewards import Games, Reward, Singles, shuffled
from engine.games.farm.fitting.training_maps import TrainingMaps

UNITS = 14
GAMES_A_STEP = 128
TYPICAL_BLOCKS = slice(3, 70)


@dataclass(frozen=True)
class Recipe:
    reward: Reward
    rounds: tuple[int, ...]
    """The lengths of game, which the steps take in turn."""
    steps: int
    rate: float
    sharpness: tuple[float, float]
    """What the network's answer is multiplied by, at the first step and at the last."""
    doubt: float
    """An entropy bonus, which keeps the rule from becoming sure before it is right."""
    curiosity: float
    """The weight of blocks that the rule stops short of, or it would never learn their worth."""


def observe(strategy: ModuleType, games: Games) -> tuple[Singles, Singles]:
    """The strategy file's own evidence: odds by (game, block), features by (kind, game, block)."""
    odds, features = strategy.evidence(games.yields, games.fees, games.rounds, games.dist)
    return odds, np.array(features, np.float32)


def whitening(samples: list[Singles]) -> Singles:
    """The matrix that centres and decorrelates features. The first is the constant 1."""
    varying = np.hstack(
        [each[1:, :, TYPICAL_BLOCKS].reshape(len(each) - 1, -1) for each in samples]
    )
    variances, axes = np.linalg.eigh(np.cov(varying))
    matrix = np.eye(1 + len(varying), dtype=np.float32)
    matrix[1:, 1:] = axes / np.sqrt(variances + 1e-3) @ axes.T
    matrix[1:, 0] = -matrix[1:, 1:] @ varying.mean(axis=1, dtype=np.float64)
    return matrix


def slopes(logits: Singles, gains: Singles, doubt: float, curiosity: float) -> Singles:
    """How the expected reward of each game changes with each of its logits."""
    go = 0.5 + 0.5 * np.tanh(logits / 2)
    worth = gains.copy()
    for block in reversed(range(gains.shape[1] - 1)):
        worth[:, block] += go[:, block + 1] * worth[:, block + 1]
    reached = np.ones(go.shape)
    reached[:, 1:] = np.cumprod(go[:, :-1], axis=1, dtype=np.float64)
    slope = (reached + curiosity) * go * (1 - go) * (worth - doubt * logits)
    # Numbers too small for single precision would slow every product that follows.
    return np.where(np.abs(slope) < 1e-12, 0, slope).astype(np.float32)


def fit_network(strategy: ModuleType, maps: TrainingMaps, recipe: Recipe) -> Singles:
    """The table that the strategy's `network` reads."""
    random = np.random.default_rng(0)
    samples = (shuffled(maps, rounds, 1000, random) for rounds in recipe.rounds)
    whiten = whitening([observe(strategy, games)[1] for games in samples])
    table = random.normal(0, 0.2, (1 + UNITS, 1 + len(whiten))).astype(np.float32)
    outer, inner = table[:, 0], table[:, 1:]
    outer /= 2
    outer[0], inner[0], inner[0, 0] = 1, 0, -5  # Begin with g(y) a little under 1% of y.
    drift, spread = np.zeros_like(table), np.zeros_like(table)
    soft, sharp = recipe.sharpness

    for step in range(recipe.steps):
        left = 1 - step / recipe.steps
        games = shuffled(maps, recipe.rounds[step % len(recipe.rounds)], GAMES_A_STEP, random)
        odds, features = observe(strategy, games)
        features = features.reshape(len(features), -1)
        units = inner @ whiten @ features
        np.tanh(units[1:], out=units[1:])
        logits = sharp * (soft / sharp) ** left * (odds + (outer @ units).reshape(odds.shape))

        gains = recipe.reward(strategy, games)
        slope = slopes(logits, gains, left * recipe.doubt, left * recipe.curiosity).ravel()
        bend = 1 - units * units
        bend[0] = 1
        inward = outer[:, None] * ((bend * slope) @ features.T @ whiten.T)
        gradient = np.column_stack([units @ slope, inward])
        gradient[0, 0] = 0

        # Adam, with a rate that falls to nothing.
        drift += 0.1 * (gradient - drift)
        spread += 0.01 * (gradient**2 - spread)
        table += left * recipe.rate * drift / (np.sqrt(spread / (1 - 0.99 ** (step + 1))) + 1e-7)
    return np.column_stack([outer, inner @ whiten])
