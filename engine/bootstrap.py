"""How far a ranking would move on other maps like these: a paired bootstrap over the maps."""

import zlib
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine import scoring
from engine.draws import Floats
from engine.scoring import Integers
from engine.statistics import CONFIDENCE

RESAMPLES = 1000
FEWEST_MAPS = 20
"""Fewer say too little about the maps that were not drawn."""

_TAIL = round(RESAMPLES * (1 - CONFIDENCE) / 2)
_ENTRANTS_AT_ONCE = 256
_RESAMPLES_AT_ONCE = 50
# Sums of whole numbers below 2**53 are exact in any order, so equal entrants tie in every resample.
_SHARE_UNITS = 2**32


@dataclass(frozen=True, slots=True)
class Certainty:
    best_rank: int
    worst_rank: int
    first_chance: float
    close_to_next: bool
    """Whether these maps cannot tell it from the entrant in the next row."""


def certainties(totals: Integers, ceilings: Integers) -> list[Certainty]:
    """One for each row of `totals`, which are in the order of the standings."""
    ranks = _resampled_ranks(totals, ceilings)
    not_ahead = (ranks[:, :-1] >= ranks[:, 1:]).sum(axis=0)
    close = [*(not_ahead > _TAIL).tolist(), False][: len(totals)]
    first = (ranks == 1).mean(axis=0).tolist()
    ranks.sort(axis=0)
    ends = ranks[_TAIL - 1].tolist(), ranks[-_TAIL].tolist()
    return [Certainty(*row) for row in zip(*ends, first, close, strict=True)]


def resampled_means(pieces: Iterable[Floats], maps: int) -> Floats:
    """A row for each resample, and a column for each row of the pieces, in their order."""
    weights = _weights(maps) / maps
    return np.hstack([weights @ shares.T for shares in pieces])


def _weights(maps: int) -> Floats:
    """How often each resample draws each map."""
    draws = np.random.default_rng(0).integers(maps, size=(RESAMPLES, maps), dtype=np.int32)
    return np.array([np.bincount(drawn, minlength=maps) for drawn in draws], np.float64)


def _resampled_ranks(totals: Integers, ceilings: Integers) -> Integers:
    """A row for each resample. Places depend on one map alone, so a resample only weights them."""
    entrants, maps = totals.shape
    place, base = scoring.places(totals), maps + 2
    weights = _weights(maps)

    def summed(values: Floats | Integers) -> Integers:
        return (weights @ values.T).astype(np.int64)

    medals, share = np.empty((2, RESAMPLES, entrants), np.int64)
    for start in range(0, entrants, _ENTRANTS_AT_ONCE):
        rows = slice(start, start + _ENTRANTS_AT_ONCE)
        played, imagined = (
            _digits(place[rows], base),
            _digits(_imaginary_places(totals[rows]), base),
        )
        high, low = (summed(ours) + extra.T for ours, extra in zip(played, imagined, strict=True))
        medals[:, rows] = high * base**2 + low
        share[:, rows] = summed(np.rint(scoring.shares(totals[rows], ceilings) * _SHARE_UNITS))
    starts = range(0, RESAMPLES, _RESAMPLES_AT_ONCE)
    batches = (slice(start, start + _RESAMPLES_AT_ONCE) for start in starts)
    return np.concatenate([_ranks(medals[batch], share[batch]) for batch in batches])


def _digits(place: NDArray[np.int8], base: int) -> tuple[Integers, Integers]:
    """Points, firsts, seconds and thirds as the digits of one number, in two halves."""
    wide = np.int64(base)
    return scoring.points(place) * wide + (place == 1), (place == 2) * wide + (place == 3)


def _imaginary_places(totals: Integers) -> NDArray[np.int8]:
    """One more map for each resample, on which anyone may take any place, or none.

    Without it, whoever happened to win no points could win none in any resample, and the
    intervals of a large class would be far too narrow. Equal entrants get the same luck.
    """
    choices = len(scoring.POINTS) + 1
    lucks = (np.random.default_rng(zlib.crc32(row.tobytes())) for row in totals)
    return np.array([luck.integers(choices, size=RESAMPLES, dtype=np.int8) for luck in lucks])


def _ranks(medals: Integers, share: Integers) -> Integers:
    """Along each row, the highest first. Equals share a rank."""
    order = np.lexsort((-share, -medals))
    medals, share = (np.take_along_axis(key, order, axis=1) for key in (medals, share))
    positions = np.tile(np.arange(1, order.shape[1] + 1), (len(order), 1))
    positions[:, 1:] *= (np.diff(medals) != 0) | (np.diff(share) != 0)
    ranks = np.empty_like(positions)
    np.put_along_axis(ranks, order, np.maximum.accumulate(positions, axis=1), axis=1)
    return ranks
