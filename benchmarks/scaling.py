"""How standings, rank intervals, similarity, exports and verify grow with entrants and maps.

Each is asked for once, cold, over HTTP or on the command line. The ratios are of CPU time, which
has no waiting in it to flatter them. `--largest` adds 3,000 entrants on 10,000 maps, for memory.
"""

import resource
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from app.store.folder import DataFolder
from benchmarks.filled_class import fill
from benchmarks.measure import Findings, seconds
from tests.people import Person, ok
from tests.process import ServerProcess, nodefarm

SERIES = {
    "entrants": [(30, 300), (300, 300), (3000, 300)],
    "maps": [(60, 20), (60, 300), (60, 3000)],
}
LARGEST = (3000, 10_000)
GROWTH = 1.2  # Ten times the size may take twelve times the time.
MOST_MEMORY = 2**30

Times = dict[str, tuple[float, float]]
"""CPU and wall seconds."""


def steps(teacher: Person, slug: str, audit: Path | None) -> dict[str, Callable[[], object]]:
    run = {}

    def standings() -> None:
        run.update(teacher.run_result(teacher.start_run(slug), wait=600))
        assert run["status"] == "done"

    def fetch(path: str, into: Path = Path("/dev/null")) -> None:
        with teacher.stream("GET", path.format(**run)) as reply, into.open("wb") as file:
            assert reply.is_success, path
            file.writelines(reply.iter_bytes())

    exports = ("grades.csv", "grades.xlsx", "maps.csv", "entries.zip")
    found = {
        "standings": standings,
        "rank intervals": partial(fetch, "/api/runs/{id}/report"),
        "publishing": lambda: ok(teacher.publish(run["id"])),
        "result page": partial(fetch, f"/contests/{slug}/results"),
        "similarity": partial(fetch, f"/teacher/contests/{slug}/similar"),
        **{name: partial(fetch, f"/api/runs/{{id}}/exports/{name}") for name in exports},
    }
    if audit:
        found["audit file"] = partial(fetch, f"/api/contests/{slug}/audit", audit)
    return found


def timed(action: Callable[[], object], cpu: Callable[[], float]) -> tuple[float, float]:
    before = cpu()
    wall = seconds(action)
    return cpu() - before, wall


def verify(audit: Path) -> None:
    done = nodefarm("verify", audit)
    assert done.returncode == 0, done.stderr


def measure(size: tuple[int, int], audited: bool = True) -> tuple[Times, int]:
    """The times, and the server's peak memory."""
    with tempfile.TemporaryDirectory() as scratch:
        folder, audit = DataFolder(Path(scratch, "data")), Path(scratch, "audit.jsonl.gz")
        fill(folder, {"warm-up": (3, 20), "timed": size})
        with ServerProcess(folder.path) as server, server.teacher() as teacher:
            teacher.timeout = None
            pid = server.process.pid
            server_cpu = partial(time.clock_gettime, ~pid << 3 | 2)  # As clock_getcpuclockid.
            for step in steps(teacher, "warm-up", audit).values():
                step()
            wanted = steps(teacher, "timed", audit if audited else None)
            times = {name: timed(step, server_cpu) for name, step in wanted.items()}
            status = Path(f"/proc/{pid}/status").read_text()
            peak = 1024 * int(status.partition("VmHWM:")[2].split()[0])
        if audited:
            times["verify"] = timed(
                partial(verify, audit),
                lambda: sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]),
            )
    return times, peak


def main() -> None:
    with Findings() as findings:

        def show(size: tuple[int, int], audited: bool = True) -> Times:
            print(f"{size[0]} entrants on {size[1]} maps", flush=True)
            times, peak = measure(size, audited)
            for name, (cpu, wall) in times.items():
                findings.note(name, f"{cpu:.3f} s of CPU, {wall:.3f} s")
            findings.check("server's peak", f"{peak / 2**20:.0f} MiB", peak < MOST_MEMORY, "1 GiB")
            return times

        for axis, (what, sizes) in enumerate(SERIES.items()):
            measured = [(size[axis], show(size)) for size in sizes]
            for (small, before), (large, after) in pairwise(measured):
                print(f"From {small} to {large} {what}")
                bound = GROWTH * large / small
                for name in before:
                    ratio = after[name][0] / before[name][0]
                    findings.check(name, f"{ratio:.1f} times", ratio <= bound, f"{bound:.0f}")
        if "--largest" in sys.argv:
            show(LARGEST, audited=False)


if __name__ == "__main__":
    main()
