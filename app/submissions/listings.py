"""Source code for a page: highlighted, or against another version. A hostile file costs little."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from typing import Literal

from markupsafe import Markup, escape
from pygments.lexers.python import PythonLexer
from pygments.token import Token

MOST_LINES = 3000
# Some of the lexer's patterns take quadratic time, within a line or across a file.
LONGEST_COLOURED_LINE = 400
LONGEST_COLOURED_TEXT = 64 * 1024
COLOURING_SECONDS = 0.1
# Matching lines is worse than quadratic. Past this, the differing stretch is shown as replaced.
MOST_MATCHED_LINES = 600
CONTEXT = 3

_CLASSES = {
    Token.Comment: "comment",
    Token.Keyword: "keyword",
    Token.Operator.Word: "keyword",
    Token.String: "string",
    Token.Number: "literal",
    Token.Name.Function: "name",
    Token.Name.Class: "name",
}


@dataclass(frozen=True)
class Listing:
    lines: list[Markup]
    is_cut: bool


@lru_cache(maxsize=32)
def listing_of(source: str) -> Listing:
    """For the macro in listing.html. What cannot be coloured quickly is left plain."""
    lines = _lines(source)
    shown = lines[:MOST_LINES]
    head = takewhile(lambda line: len(line) <= LONGEST_COLOURED_LINE, shown)
    coloured = list(_coloured("".join(f"{line}\n" for line in head)[:LONGEST_COLOURED_TEXT]))
    return Listing([*coloured, *map(escape, shown[len(coloured) :])], len(lines) > MOST_LINES)


def _coloured(text: str) -> Iterator[Markup]:
    """Whole lines, for as long as the time lasts."""
    lexer, line = PythonLexer(), list[str]()
    deadline = time.thread_time() + COLOURING_SECONDS
    for _, token, value in lexer.get_tokens_unprocessed(text):
        name = next(filter(None, map(_CLASSES.get, token.split())), None)
        for at, part in enumerate(value.split("\n")):
            if at:
                yield Markup("".join(line))
                line = []
            line.append(f'<span class="{name}">{escape(part)}</span>' if name else escape(part))
        if time.thread_time() > deadline:
            return


def _lines(source: str) -> list[str]:
    # Not splitlines(), which also breaks where Python does not, and would shift the numbers.
    return source.removesuffix("\n").split("\n")


@dataclass(frozen=True, slots=True)
class DiffLine:
    kind: Literal["same", "removed", "added"]
    old: int | None
    new: int | None
    text: str


@dataclass(frozen=True)
class Diff:
    hunks: list[list[DiffLine]]
    is_cut: bool


def diff_of(old: str, new: str) -> Diff:
    """The changed lines with a few around them. No hunks means the same text."""
    lines = list(_aligned(_lines(old), _lines(new)))
    changed = [at for at, line in enumerate(lines) if line.kind != "same"]
    hunks: list[list[DiffLine]] = []
    end = -1
    for at in changed[:MOST_LINES]:
        if (start := max(0, at - CONTEXT)) > end:
            hunks.append([])
        hunks[-1] += lines[max(start, end) : at + CONTEXT + 1]
        end = at + CONTEXT + 1
    return Diff(hunks, len(changed) > MOST_LINES)


def _aligned(old: list[str], new: list[str]) -> Iterator[DiffLine]:
    head = _common(old, new)
    tail = _common(old[head:][::-1], new[head:][::-1])
    before, after = old[head : len(old) - tail], new[head : len(new) - tail]
    matches = [(max(0, head - CONTEXT), max(0, head - CONTEXT), min(head, CONTEXT))]
    if max(len(before), len(after)) <= MOST_MATCHED_LINES:
        found = SequenceMatcher(None, before, after).get_matching_blocks()
        matches += [(head + a, head + b, size) for a, b, size in found]
    matches.append((len(old) - tail, len(new) - tail, min(tail, CONTEXT)))

    a = b = matches[0][0]
    for next_a, next_b, size in matches:
        # One more than is shown, so that the caller can tell that it was cut.
        for at in range(a, next_a)[: MOST_LINES + 1]:
            yield DiffLine("removed", at + 1, None, old[at])
        for at in range(b, next_b)[: MOST_LINES + 1]:
            yield DiffLine("added", None, at + 1, new[at])
        for at in range(size):
            yield DiffLine("same", next_a + at + 1, next_b + at + 1, old[next_a + at])
        a, b = next_a + size, next_b + size


def _common(old: list[str], new: list[str]) -> int:
    pairs = zip(old, new, strict=False)
    return next((at for at, (a, b) in enumerate(pairs) if a != b), min(len(old), len(new)))
