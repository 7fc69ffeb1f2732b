"""Finds strategy files that are nearly the same once names, numbers and comments are set aside.

A file is the set of its phrases: runs of consecutive tokens. Nothing here compiles a file.
"""

import keyword
import re
import zlib
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import coo_array
from scipy.sparse.csgraph import connected_components

Phrases = NDArray[np.uint64]

PHRASE = 7
FEWEST_PHRASES = 30
"""Shorter files are alike by necessity."""
TELLING_PHRASES = 120
"""So many phrases are a match even inside a much longer file."""
THRESHOLD = 0.75
NEAR = 0.5
MOST_TOKENS = 20_000
# Each file is compared with a few earlier ones, not all: those that first had most of its phrases.
_HOLDERS = 4
_CANDIDATES = 4

_TOKEN = re.compile(
    r"""(?P<comment>\#[^\n]*+)
    |(?P<string>[rbufRBUF]{0,2}(?P<quote>\"{3}|'{3}|["'])(?:\\.|(?!(?P=quote)).)*+(?P=quote)?)
    |(?P<number>\.?\d[\w.]*+)
    |(?P<attribute>\.[^\W\d]\w*+)
    |(?P<name>\w++)
    |(?P<sign>[^\s()\\,;:])""",
    re.VERBOSE | re.DOTALL,
)
_KEPT_NAMES = frozenset(
    [*keyword.kwlist, "abs", "enumerate", "len", "max", "min", "range", "sorted", "sum", "zip"]
)


@dataclass(frozen=True, slots=True)
class Match:
    first: int
    second: int
    score: float


def _tokens(source: str) -> tuple[list[str], list[int]]:
    """Normalised tokens, and where each starts. Layout and round brackets do not count."""
    words, starts = [], []
    for token in _TOKEN.finditer(source):
        kind, word = token.lastgroup or "", token[0]
        if kind == "comment" or (kind == "string" and len(token["quote"]) == 3):
            continue
        kept = kind in ("attribute", "sign") or word in _KEPT_NAMES
        words.append(word if kept else kind)
        starts.append(token.start())
        if len(words) == MOST_TOKENS:
            break
    return words, starts


@lru_cache(maxsize=4096)
def _code(word: str) -> int:
    return zlib.crc32(word.encode())


def _in_order(words: Sequence[str]) -> Phrases:
    codes = np.fromiter(map(_code, words), np.uint64, len(words))
    phrases = np.zeros(max(0, len(words) - PHRASE + 1), np.uint64)
    for offset in range(PHRASE):
        phrases = phrases * np.uint64(0x9E3779B97F4A7C15) + codes[offset : offset + len(phrases)]
    return phrases


def phrases_of(source: str, given: Phrases | None = None) -> Phrases:
    """Sorted and distinct, less those that everyone was `given`."""
    phrases = np.unique(_in_order(_tokens(source)[0]))
    return phrases if given is None else np.setdiff1d(phrases, given, assume_unique=True)


def likeness(one: Phrases, other: Phrases) -> float:
    """The share of the shorter file that the longer one also has, so padding hides nothing."""
    shorter, longer = sorted((len(one), len(other)))
    shared = len(np.intersect1d(one, other, assume_unique=True))
    return shared / max(shorter, min(longer, TELLING_PHRASES), 1)


def own_phrases(sources: Mapping[str, str], names: Collection[str]) -> dict[str, Phrases]:
    """What each of the named files has, and none of the other files."""
    others = [phrases_of(source) for name, source in sources.items() if name not in names]
    given = np.unique(np.concatenate([phrases_of(""), *others]))
    return {name: phrases_of(sources[name], given) for name in names}


def contained_in(source: str, originals: Mapping[str, Phrases]) -> list[str]:
    """The originals, of those long enough to tell, most of whose phrases the source has."""
    phrases = phrases_of(source)
    return [
        name
        for name, own in originals.items()
        if len(own) >= FEWEST_PHRASES and np.isin(own, phrases).mean() >= THRESHOLD
    ]


def matches(files: Sequence[Phrases], least: float = THRESHOLD) -> list[Match]:
    """Each file's matches among the files before it."""
    long_enough = [at for at, phrases in enumerate(files) if len(phrases) >= FEWEST_PHRASES]
    if not long_enough:
        return []
    known = np.unique(np.concatenate([files[at] for at in long_enough]))
    holders = np.full((len(known), _HOLDERS), -1, np.int32)
    held = np.zeros(len(known), np.int8)
    found = []
    for at in long_enough:
        rows = np.searchsorted(known, files[at])
        earlier = holders[rows]
        others, shared = np.unique(earlier[earlier >= 0], return_counts=True)
        for other in others[np.argsort(-shared, kind="stable")[:_CANDIDATES]].tolist():
            if (score := likeness(files[other], files[at])) >= least:
                found.append(Match(other, at, score))
        free = rows[held[rows] < _HOLDERS]
        holders[free, held[free]] = at
        held[free] += 1
    return found


def groups(found: Sequence[Match], count: int) -> list[list[int]]:
    """The files that matches tie together, directly or through others."""
    ends = np.array([(match.first, match.second) for match in found], np.int32).reshape(-1, 2)
    graph = coo_array((np.ones(len(ends)), (ends[:, 0], ends[:, 1])), shape=(count, count))
    members: dict[int, list[int]] = {}
    for at, label in enumerate(connected_components(graph, directed=False)[1].tolist()):
        members.setdefault(label, []).append(at)
    return [group for group in members.values() if len(group) > 1]


def lines_with(source: str, phrases: Phrases) -> set[int]:
    """The numbers of the lines on which most tokens belong to one of these phrases."""
    words, starts = _tokens(source)
    covered = np.zeros(len(words), bool)
    begins = np.flatnonzero(np.isin(_in_order(words), phrases))
    for offset in range(PHRASE):
        covered[begins + offset] = True
    lines = np.searchsorted([found.start() for found in re.finditer("\n", source)], starts) + 1
    return set(np.flatnonzero(2 * np.bincount(lines, covered) > np.bincount(lines)).tolist())
