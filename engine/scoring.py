"""Places, points and standings (paper, section 5.2).

`totals` has a row for each entrant and a column for each map, with FAILED for a failed game.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from engine.draws import Floats
from engine.results import FAILED

Integers = NDArray[np.int64]

POINTS = (10, 7, 5, 3, 1)
_POINTS_BY_PLACE = np.array((0, *POINTS), dtype=np.int8)


@dataclass(frozen=True, slots=True)
class Standing:
    entrant: int
    """The row in `totals`."""
    rank: int
    points: int
    firsts: int
    seconds: int
    thirds: int
    mean_share: float
    failures: int


def places(totals: Integers) -> NDArray[np.int8]:
    """The place on each map, from 1 to 5, or 0 for none. Equal totals share a place."""
    leaders = min(len(POINTS), len(totals))
    place = np.ones(totals.shape, dtype=np.int8)
    if leaders:
        for leader in np.partition(totals, -leaders, axis=0)[-leaders:]:
            place += leader > totals
    place[(place > len(POINTS)) | (totals == FAILED)] = 0
    return place


def points(place: NDArray[np.int8]) -> NDArray[np.int8]:
    return _POINTS_BY_PLACE[place]


def shares(totals: Integers, ceilings: Integers) -> Floats:
    return np.where(totals == FAILED, 0, totals) / ceilings


def standings(totals: Integers, ceilings: Integers) -> list[Standing]:
    """Best first: by points, firsts, seconds, thirds, then mean share. Equals share a rank."""
    place = places(totals)
    scored = points(place).sum(axis=1, dtype=np.int64).tolist()
    firsts, seconds, thirds = ((place == wanted).sum(axis=1).tolist() for wanted in (1, 2, 3))
    means: list[float] = []
    for first in range(0, len(totals), 256):  # In pieces, since a run's totals can be 240 MB.
        means += shares(totals[first : first + 256], ceilings).mean(axis=1).tolist()
    failures = (totals == FAILED).sum(axis=1).tolist()
    # The same shares summed in another order may differ in the last bit, which must break no tie.
    rounded = [round(mean, 13) for mean in means]
    keys = list(zip(scored, firsts, seconds, thirds, rounded, strict=True))

    table: list[Standing] = []
    for position, row in enumerate(sorted(range(len(keys)), key=keys.__getitem__, reverse=True)):
        tied = table and keys[row] == keys[table[-1].entrant]
        rank = table[-1].rank if tied else position + 1
        table.append(Standing(row, rank, *keys[row][:4], means[row], failures[row]))
    return table
