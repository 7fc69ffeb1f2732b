"""Checks the real limits, which the tests shorten: 10 seconds and 512 MiB."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

from benchmarks.measure import Findings
from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from engine.work import Limits, Work
from sandbox.judge import Judge

STAY = 'def decide(state):\n    return "stay"\n'
DEAF = 'import sys\nsys.modules["signal"].signal(sys.modules["signal"].SIGXCPU, 1)\n'
WORK = "import time\nend = time.process_time() + 6\nwhile time.process_time() < end:\n    pass\n"


@contextmanager
def every_core_busy() -> Iterator[None]:
    spin = [sys.executable, "-c", "import time\nwhile time.process_time() < 60: pass"]
    spinners = [subprocess.Popen(spin) for _ in range(2 * len(os.sched_getaffinity(0)))]
    try:
        yield
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.wait()


def main() -> None:
    def check(name: str, source: str, expected: str, within: float = math.inf) -> None:
        start = time.monotonic()
        batch = judge.play(Work(source + STAY, make_game(), PUBLIC_SEEDS[:1], Limits()))
        wall = time.monotonic() - start
        verdict = failure.kind if (failure := batch.results[0].failure) else "accepted"
        figure = f"{verdict}, charged {batch.seconds:.2f} s, wall {wall:.2f} s"
        bound = expected if within == math.inf else f"{expected} within {within} s"
        findings.check(name, figure, verdict == expected and wall <= within, bound)

    with Findings() as findings, Judge() as judge:
        judge.start()
        check("endless loop", "while True: pass\n", "timeout", 11)
        check("loop in C, ignoring signals", f"{DEAF}sum(range(10**15))\n", "timeout", 11)
        check("sleep(60)", "import time\ntime.sleep(60)\n", "timeout", 22)  # Played twice.
        for library in ("math", "scipy.stats"):
            for size, verdict in ((500, "accepted"), (520, "memory")):
                source = f"import {library}\nheld = b'x' * ({size} << 20)\n"
                check(f"{size} MiB beside {library}", source, verdict)
        with every_core_busy():
            check("6 s of work, every core busy", WORK, "accepted")


if __name__ == "__main__":
    main()
