"""10,000 uploads in a row, one in ten a failure: memory, descriptors and processes stay flat."""

import sys
from statistics import median

import psutil

from benchmarks.classes import new_server, wait_until_idle
from benchmarks.measure import Findings
from tests.people import commit
from tests.process import ServerProcess

JUDGINGS = 10_000
SAMPLES = 10
# The first samples are left out of the bounds, while caches and SQLite's pages fill.
SETTLED = 2
MOST_GROWTH = 0.03
FAILING = (
    "def decide(state:",
    "import os\nos._exit(0)",
    "def decide(state):\n    print('x' * 10**5)",
    "held = bytes(10**10)",
    "import os\nos.write(3, b'garbage')",
)


def footprint(server: ServerProcess) -> tuple[float, int, int]:
    """Of the server and all its judges, once they are idle."""
    with server.teacher() as teacher:
        wait_until_idle(teacher)
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    memory = sum(each.memory_info().rss for each in processes) / 2**20
    return memory, sum(each.num_fds() for each in processes), len(processes)


def main() -> None:
    samples = []
    with new_server() as server:
        players = [server.person().join(f"player {number}") for number in range(3)]
        for number in range(1, JUDGINGS + 1):
            fails = number % 10 == 0
            library = ("math", "numpy", "scipy.stats")[number % 3]
            body = FAILING[number // 10 % len(FAILING)] if fails else commit(40)
            verdict = players[number % 3].submit(f"import {library}  # {number}\n{body}")
            if (verdict["status"] == "rejected") != fails:
                sys.exit(f"Judging {number} got the wrong verdict.")
            if number % (JUDGINGS // SAMPLES) == 0:
                samples.append(footprint(server))
                row = "{:6} judgings: {:6.1f} MiB, {} descriptors, {} processes"
                print(row.format(number, *samples[-1]), flush=True)
    with Findings() as findings:
        columns = zip(*samples[SETTLED - 1 :], strict=True)
        for name, values in zip(("memory", "descriptors", "processes"), columns, strict=True):
            # Judges start and end as they are needed, so one sample may catch an extra one.
            growth = median(values[len(values) // 2 :]) / values[0] - 1
            findings.check(f"Growth in {name}", f"{growth:.1%}", growth <= MOST_GROWTH, "3%")


if __name__ == "__main__":
    main()
