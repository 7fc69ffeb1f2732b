"""Measures how far the predictor's g(y) falls short of the truth (paper, section 4.3)."""

from types import ModuleType

import numpy as np

from engine.games.farm.fitting.training_maps import TrainingMaps

# The paper changed two rows after measuring them, for the sake of points.
BETA_CORRECTION = 1.5
PARETO_DISCOUNT = 0.5


def shortfall(predictor: ModuleType, maps: TrainingMaps, seen: int) -> float:
    """Mean true g(y), over the blocks not yet seen, divided by mean estimated g(y)."""
    sample, unseen = maps.yields[:, :seen], maps.yields[:, seen:]
    true = np.maximum(unseen - sample.max(axis=1, keepdims=True), 0).mean()
    blocks = maps.yields.shape[1]
    estimates = [predictor.estimate(maps.dist, row, blocks)[0] for row in sample.tolist()]
    return float(true / np.mean(estimates))


def corrections(predictor: ModuleType, maps: TrainingMaps) -> tuple[float, ...]:
    """One family's row of CAL."""
    if maps.dist == "beta":
        return (BETA_CORRECTION,) * len(predictor.CAL_SIZES)
    discount = PARETO_DISCOUNT if maps.dist == "pareto" else 1
    return tuple(round(discount * shortfall(predictor, maps, n), 2) for n in predictor.CAL_SIZES)
