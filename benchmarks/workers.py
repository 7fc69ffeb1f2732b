"""Two one-core workers against one, on CPU-heavy strategies, and what a batch costs the server."""

import os
import tempfile
from contextlib import ExitStack
from pathlib import Path

import psutil

from benchmarks.classes import run_on_fresh_maps, wait_until_idle
from benchmarks.measure import Findings, seconds
from tests.cluster import Redis, Worker
from tests.machine import eventually
from tests.people import Person, commit, ok
from tests.process import ServerProcess

HEAVY = "sum(number * number for number in range(600_000))\n"


def wait_for_workers(teacher: Person, count: int) -> None:
    eventually(lambda: ok(teacher.get("/api/teacher/judges"))["run_judges"] == count)
    wait_until_idle(teacher)


def main() -> None:
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        findings = stack.enter_context(Findings())
        broker = stack.enter_context(Redis(folder))
        server = stack.enter_context(ServerProcess(folder / "class", broker_url=broker.url))
        teacher = server.teacher()
        players = [server.person().join(f"k{k}") for k in range(20, 28)]
        for k, player in enumerate(players, start=20):
            player.submit(HEAVY + commit(k))
        times = []
        for count, core in enumerate(sorted(os.sched_getaffinity(0))[:2], start=1):
            stack.enter_context(Worker(broker.url, prefix=("taskset", "-c", str(core))))
            wait_for_workers(teacher, count)
            run_on_fresh_maps(teacher, f"warm {count}", 20)
            times.append(seconds(lambda count=count: run_on_fresh_maps(teacher, str(count), 300)))
            findings.note(f"8 entries on 300 maps, workers: {count}", f"{times[-1]:.1f} s")
        ratio = times[0] / times[1]
        findings.check("Two workers against one", f"{ratio:.2f} times", ratio >= 1.8, "1.8")

        for k in range(30, 90):
            server.person().join(f"k{k}").submit(commit(k))
        for k, player in enumerate(players, start=20):
            player.submit(commit(k))
        wait_until_idle(teacher)
        process = psutil.Process(server.process.pid)
        before = sum(process.cpu_times()[:2])
        run_on_fresh_maps(teacher, "light", 600)
        batches = 30 * (68 + len(teacher.board()["house"]))
        cost = (sum(process.cpu_times()[:2]) - before) / batches
        findings.note("The server's CPU time for a batch", f"{cost * 1000:.1f} ms")


if __name__ == "__main__":
    main()
