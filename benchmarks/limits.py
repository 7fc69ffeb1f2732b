"""Checks the real limits, which the tests shorten: 10 seconds and 512 MiB."""

import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager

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


def check(judge: Judge, name: str, source: str, expected: str, within: float = 600) -> bool:
    start = time.monotonic()
    block = judge.play(Work(source + STAY, make_game(), PUBLIC_SEEDS[:1], Limits()))
    wall = time.monotonic() - start
    verdict = failure.kind if (failure := block.results[0].failure) else "accepted"
    good = verdict == expected and wall <= within
    print(
        f"{name:34}{verdict:10} charged {block.seconds:5.2f} s, wall {wall:5.2f} s"
        f"{'' if good else '  MISSED'}",
        flush=True,
    )
    return good


def main() -> int:
    with Judge() as judge:
        judge.start()
        passed = [
            check(judge, "endless loop", "while True: pass\n", "timeout", 11),
            check(
                judge, "loop in C, ignoring signals", f"{DEAF}sum(range(10**15))\n", "timeout", 11
            ),
            check(judge, "sleep(60)", "import time\ntime.sleep(60)\n", "timeout", 11),
        ]
        for library in ("math", "scipy.stats"):
            for size, verdict in ((500, "accepted"), (520, "memory")):
                source = f"import {library}\nheld = b'x' * ({size} << 20)\n"
                passed.append(check(judge, f"{size} MiB beside {library}", source, verdict))
        with every_core_busy():
            passed.append(check(judge, "6 s of work, every core busy", WORK, "accepted"))
    return not all(passed)


if __name__ == "__main__":
    sys.exit(main())
