"""Tells from moves alone whether an entry plays as a withheld house strategy does.

A game is any sequence of hashable moves, and all files have played the same secret maps. The
constants were chosen on the tuning set in `benchmarks/copies/`.
"""

from collections.abc import Collection, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, product

import numpy as np
from numpy.typing import NDArray

Marks = NDArray[np.int32]
"""Hashes of parts of each game: a row for each part, and a column for each map.

They are Python's hashes, so they hold only within one process and must not be stored.
"""

HEAD, OPENING, BODY = 0, 1, 4
"""Rows: the first moves, those before the first repeat, and those before the closing run of one
move. OPENING and BODY are each followed by the same less its last move, and less its last two."""
HEAD_MOVES = 50
MOST_EXTRA = 2
PARTS = (HEAD, OPENING, BODY)
ALIGNMENTS = [(HEAD, (0,))] + [
    (part, (extra, extra + 1))
    for part in (OPENING, BODY)
    for extra in range(-MOST_EXTRA, MOST_EXTRA)
]
"""A part, and by how many moves one file's may be longer than the other's. One alignment must hold
for all maps: an added look or a nudged constant pushes one way, and an independent rule both."""

FEWEST_WAYS = 25
"""A fixed plan, even one for each of six families of map, plays in fewer different ways."""
OBVIOUS_TO = 2
"""A way to play a map is obvious if so many other house strategies find it too."""
PLAYS_AS = 0.85


@dataclass(frozen=True)
class PlaysAs:
    strategy: str
    alike: int
    maps: int


def marks_of(games: Iterable[Sequence[Hashable]]) -> Marks:
    """From one file's moves on each map. A failed game counts with the moves that it got to."""
    marks = np.array([_marks(tuple(moves)) for moves in games], np.int64)
    return marks.astype(np.int32).reshape(-1, BODY + MOST_EXTRA + 1).T


def _marks(moves: tuple[Hashable, ...]) -> list[int]:
    tried = set()
    for move in moves:
        if move in tried:
            break
        tried.add(move)
    closing = len(list(next(groupby(reversed(moves)))[1])) if moves else 0
    ends = (len(tried), len(moves) - closing or len(moves))
    return [
        hash(moves[:HEAD_MOVES]),
        *[hash(moves[: max(end - extra, 0)]) for end in ends for extra in range(MOST_EXTRA + 1)],
    ]


def is_varied(marks: Marks, part: int) -> bool:
    """Whether the games differ enough from map to map for agreement in this part to mean much."""
    return all(len(set(marks[row].tolist())) >= FEWEST_WAYS for row in {part, BODY})


def rows_of(part: int, extra: int) -> tuple[int, int]:
    """The rows of two files that are equal where the first one's part is `extra` moves longer."""
    return part + max(extra, 0), part + max(-extra, 0)


def alike_on(one: Marks, other: Marks, part: int, extras: Iterable[int]) -> NDArray[np.bool_]:
    rows = (rows_of(part, extra) for extra in extras)
    return np.asarray(np.any([one[ours] == other[theirs] for ours, theirs in rows], axis=0))


def plays_as(
    entry: Marks,
    house: Mapping[str, Marks],
    withheld: Collection[str],
    suspects: Collection[str] = (),
) -> PlaysAs | None:
    """The withheld strategy that the entry follows most closely, if it follows any.

    `house` must have every house strategy that is a file, the simple ones too. The entry has to
    side with the withheld one against each of the others, on the maps where those two differ, and
    to follow it on the maps where its play is not obvious. For the `suspects`, whose text the
    entry has too, it is enough to play alike.
    """
    found = []
    for name, (part, extras) in product(withheld, ALIGNMENTS):
        alike = alike_on(entry, house[name], part, extras)
        others = [marks for other, marks in house.items() if other != name]
        differ = [~alike_on(marks, house[name], part, {0, *extras}) for marks in others]
        not_obvious = sum((~maps for maps in differ), np.zeros(len(alike))) < OBVIOUS_TO
        if all(_follows(entry, part, alike, maps) for maps in (not_obvious, *differ)):
            # Games that only begin alike overstate the count, so that one is the last resort.
            found.append((part != HEAD, int(alike.sum()), name))
    if not found:
        return _plays_alike(entry, {name: house[name] for name in suspects})
    _, count, name = max(found)
    return PlaysAs(name, count, entry.shape[1])


def _plays_alike(entry: Marks, suspects: Mapping[str, Marks]) -> PlaysAs | None:
    counts = [
        (int(alike_on(entry, marks, part, extras).sum()), name)
        for (name, marks), (part, extras) in product(suspects.items(), ALIGNMENTS)
        if part == BODY
    ]
    count, name = max(counts, default=(0, ""))
    return PlaysAs(name, count, entry.shape[1]) if count >= PLAYS_AS * entry.shape[1] else None


def _follows(entry: Marks, part: int, alike: NDArray[np.bool_], maps: NDArray[np.bool_]) -> bool:
    mostly = int(alike[maps].sum()) >= PLAYS_AS * int(maps.sum())
    return mostly and is_varied(entry[:, alike & maps], part)
