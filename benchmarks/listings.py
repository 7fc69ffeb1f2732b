"""What a hostile 256 KiB file costs the verdict page and the page of changes, in CPU time."""

import random
import sys
import time

from app.submissions.listings import MOST_MATCHED_LINES, diff_of, listing_of
from engine.strategy.source import LARGEST_SOURCE

BOUND_SECONDS = 0.5
UNITS = [
    "\n",
    " " * 399 + "\n",
    "(",
    '"""',
    '"""\n',
    "'\\\n",
    'f"{',
    'f"{x:{\n',
    "def \\\n",
    "a.b\n",
]
UNITS += [
    "match" + " " * 390 + "\n",
    "case " + "x " * 190 + "\n",
    "1_" * 199 + "\n",
    "'%(" * 130 + "\n",
]


def seconds(job, *arguments):
    start = time.process_time()
    job(*arguments)
    return time.process_time() - start


def filled(head, unit):
    return (head + unit * (LARGEST_SOURCE // len(unit)))[:LARGEST_SOURCE]


def rival_texts():
    """Lines that repeat just too seldom for the matcher to skip them, in two orders."""
    luck = random.Random(0)
    for count in (199, MOST_MATCHED_LINES, 30_000):
        for kinds in (1, 2, count // 7, count):
            lines = [str(number % kinds) for number in range(count)]
            spaced = [line if at % 2 else "x" for at, line in enumerate(lines)]
            for other in (lines[::-1], luck.sample(lines, count), [*spaced[:-1], "y"]):
                yield "\n".join(lines), "\n".join(other)


def main():
    heads = ("", "match\n", '"', "from ")
    worst = {
        "Highlighting": max(seconds(listing_of, filled(h, unit)) for h in heads for unit in UNITS),
        "Changes": max(seconds(diff_of, *pair) for pair in rival_texts()),
    }
    for name, cost in worst.items():
        print(f"{name}, worst file: {cost * 1000:.0f} ms (bound {BOUND_SECONDS * 1000:.0f} ms)")
    return max(worst.values()) > BOUND_SECONDS


if __name__ == "__main__":
    sys.exit(main())
