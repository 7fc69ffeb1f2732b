"""10,000 judgings in a row, one in ten a failure: memory, descriptors and processes stay flat."""

import sys
import time

import psutil

from benchmarks.measure import Findings
from engine.games import make_game
from engine.house import house_source
from engine.work import Limits, Work
from sandbox.judge import Judge

JUDGINGS = 10_000
SAMPLES = 10
MOST_GROWTH_MIB = 4
FAILING = (
    "def decide(state:",
    "import os\nos._exit(0)",
    "def decide(state):\n    print('x' * 10**5)",
    "held = bytes(10**10)",
    "import os\nos.write(3, b'garbage')",
)


def footprint() -> tuple[float, int, int]:
    """Of this process and all below it, once the last child has been reaped."""
    time.sleep(0.3)
    processes = [psutil.Process(), *psutil.Process().children(recursive=True)]
    memory = sum(each.memory_info().rss for each in processes) / 2**20
    return memory, sum(each.num_fds() for each in processes), len(processes)


def main() -> None:
    game = make_game()
    commit = house_source(game, "commit-40") or ""
    samples = []
    with Judge() as judge:
        judge.start()
        for number in range(1, JUDGINGS + 1):
            fails = number % 10 == 0
            library = ("math", "numpy", "scipy.stats")[number % 3]
            body = FAILING[number // 10 % len(FAILING)] if fails else commit
            seeds = tuple(f"{number // 50}-{each}" for each in range(20))
            block = judge.play(Work(f"import {library}  # {number}\n{body}", game, seeds, Limits()))
            if (block.results[-1].failure is not None) != fails:
                sys.exit(f"Judging {number} got the wrong verdict.")
            if number % (JUDGINGS // SAMPLES) == 0:
                samples.append(footprint())
                row = "{:6} judgings: {:6.1f} MiB, {} descriptors, {} processes"
                print(row.format(number, *samples[-1]), flush=True)
    memory, descriptors, processes = zip(*samples, strict=True)
    with Findings() as findings:
        for name, values, most in (
            ("MiB", memory, MOST_GROWTH_MIB),
            ("descriptors", descriptors, 0),
            ("processes", processes, 0),
        ):
            growth = max(values) - values[0]
            findings.check(f"Growth in {name}", f"{growth:.3g}", growth <= most, f"at most {most}")


if __name__ == "__main__":
    main()
