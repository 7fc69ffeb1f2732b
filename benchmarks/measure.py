"""Timing, and rows of figures that are checked against their bounds."""

import re
import statistics
import sys
import time
from collections.abc import Callable, Sequence
from typing import TypeVar

Row = TypeVar("Row")


def seconds(action: Callable[[], object]) -> float:
    start = time.perf_counter()
    action()
    return time.perf_counter() - start


def median_seconds(action: Callable[[], object], times: int) -> float:
    action()
    return statistics.median(seconds(action) for _ in range(times))


def chosen(rows: dict[str, Row], words: Sequence[str]) -> list[Row]:
    """The rows whose names hold any of the words. With no words, all of them."""
    wanted = {word.lower() for word in words}
    words_of = {name: set(re.findall(r"[\w-]+", name.lower())) for name in rows}
    if unknown := wanted.difference(*words_of.values()):
        sys.exit(f"No row is named by {', '.join(sorted(unknown))}. The rows: {'; '.join(rows)}.")
    return [row for name, row in rows.items() if not wanted or wanted & words_of[name]]


class Findings:
    """Prints each figure as it comes. Leaving the `with` exits non-zero if a bound was missed."""

    def __init__(self) -> None:
        self.missed: list[str] = []

    def note(self, what: str, figure: str) -> None:
        print(f"  {what:<62}{figure}", flush=True)

    def check(self, what: str, figure: str, met: bool, bound: str) -> None:
        self.note(what, f"{figure}  [{'met' if met else 'MISSED'}: {bound}]")
        if not met:
            self.missed.append(what)

    def __enter__(self) -> "Findings":
        return self

    def __exit__(self, error: object, *_: object) -> None:
        if self.missed and not error:
            sys.exit(f"Missed: {'; '.join(self.missed)}")
