"""Finds files in a class that make the same moves, where that is surprising.

Each game has a weight, its surprise in bits. Two files' agreement is the cosine between their
weighted games: 1 if all are the same, and near 0 if only the obvious ones are.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from engine.likeness import ALIGNMENTS, BODY, HEAD, PARTS, Marks, alike_on, is_varied, rows_of

THRESHOLD = 0.75
NEAR = 0.5
SMALLEST_CLASS = 30
"""In a smaller class, a game is not common just because two or three files play it."""
_ROWS_AT_ONCE = 256


@dataclass(frozen=True)
class Agreement:
    score: float
    alike: int
    """On how many maps, the obvious ones included."""
    maps: int


def _times(values: NDArray[np.int32]) -> NDArray[np.intp]:
    """How often each value occurs in its row."""
    times = np.empty(values.shape, np.intp)
    for at, row in enumerate(values):
        _, which, counts = np.unique(row, return_inverse=True, return_counts=True)
        times[at] = counts[which]
    return times


class ClassPlay:
    """The games of one or more files on the same maps."""

    def __init__(self, files: Sequence[Marks]) -> None:
        self._marks = marks = np.stack(files)
        self._weights = {}
        body_times = _times(marks[:, BODY])
        for part in PARTS:
            # A game is no surprise if the file plays so on many maps, or many files do on this one.
            habit = np.maximum(_times(marks[:, part]), body_times) / marks.shape[2]
            crowd = (_times(marks[:, part].T).T - 1) / max(len(files), SMALLEST_CLASS)
            bits = -np.log2(np.maximum(habit, crowd))
            bits[[not is_varied(file, part) for file in files]] = 0
            total = np.maximum(bits.sum(axis=1, keepdims=True), 1e-9)
            self._weights[part] = np.sqrt(bits / total).astype(np.float32)

    def is_plain(self, file: int) -> bool:
        """Whether it follows so fixed a plan that its moves are evidence of nothing."""
        return not any(weights[file].any() for weights in self._weights.values())

    def agreement(self, one: int, other: int) -> Agreement:
        found = []
        for part, extras in ALIGNMENTS:
            alike = alike_on(self._marks[one], self._marks[other], part, extras)
            weights = self._weights[part]
            score = round(float(weights[one] * weights[other] @ alike), 4)
            found.append((score, int(alike.sum())))
        score, count = max(found)
        if not score:  # No part stands out, and one that is the same for everybody would mislead.
            count = int((self._marks[one] == self._marks[other]).all(axis=0).sum())
        return Agreement(score, count, self._marks.shape[2])

    def closest_pairs(self) -> set[tuple[int, int]]:
        """Each file with the closest before it and the closest after it, from NEAR upwards."""
        files = len(self._marks)
        before, best_before = np.zeros(files, int), np.zeros(files, np.float32)
        pairs = set()
        for file, later in enumerate(self._scores()):
            if later.max(initial=0) >= NEAR:
                pairs.add((file, file + 1 + int(later.argmax())))
            closer = file + 1 + np.flatnonzero(later > best_before[file + 1 :])
            before[closer], best_before[closer] = file, later[closer - file - 1]
        return pairs | {(int(before[at]), at) for at in range(files) if best_before[at] >= NEAR}

    def _scores(self) -> Iterator[NDArray[np.float32]]:
        """Each file's agreement with all later ones. Sparse products touch only the equal games."""
        files, _, maps = self._marks.shape
        # A column for each distinct mark on each map.
        columns, width = np.empty(self._marks.shape, np.int32), 0
        for at in range(maps):
            distinct, which = np.unique(self._marks[:, :, at], return_inverse=True)
            columns[:, :, at] = width + which.reshape(files, -1)
            width += len(distinct)
        games: dict[int, csr_array[np.float32]] = {}
        for part, extras in ALIGNMENTS:
            weights = self._weights[part]
            for row in {rows_of(part, extra)[0] for extra in extras} - games.keys():
                places = (np.nonzero(weights)[0].astype(np.int32), columns[:, row][weights > 0])
                games[row] = csr_array((weights[weights > 0], places), shape=(files, width))
        pairs = {rows_of(part, extra) for part, extras in ALIGNMENTS for extra in extras}
        for start in range(0, files, _ROWS_AT_ONCE):
            some = {
                row: each[start : start + _ROWS_AT_ONCE].T.tocsr() for row, each in games.items()
            }
            equal = {rows: (games[rows[1]][start:] @ some[rows[0]]).toarray() for rows in pairs}
            best = np.zeros_like(equal[HEAD, HEAD])
            for part, extras in ALIGNMENTS:
                np.maximum(best, sum(equal[rows_of(part, extra)] for extra in extras), out=best)
            yield from (scores[at + 1 :] for at, scores in enumerate(best.T))
