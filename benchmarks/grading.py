"""3,000 entries on 2,000 maps, ranked, graded, released and exported by a server of 1 GiB."""

import tempfile
import threading
from pathlib import Path

from app.store.folder import DataFolder
from benchmarks.filled_class import fill
from benchmarks.measure import Findings, seconds
from benchmarks.memory import pss
from tests.people import ok
from tests.process import ServerProcess

ENTRIES, MAPS = 3000, 2000
MOST_MIB = 1024
SLOWEST_PREVIEW_SECONDS = 1
SCALE = {"anchors": [{"at": 0, "score": 0}, {"at": "baseline", "score": 70}]}


def grade(server: ServerProcess, findings: Findings) -> None:
    teacher, run = server.teacher(), "/api/runs/1"
    teacher.timeout = 600

    def ranked() -> None:
        assert len(teacher.run_result(teacher.start_run("large"), wait=600)["entries"]) == ENTRIES

    def lines_in(path: str) -> int:
        with teacher.stream("GET", path) as reply:
            return sum(chunk.count(b"\n") for chunk in reply.raise_for_status().iter_bytes())

    findings.note("Ranked", f"{seconds(ranked):.1f} s")
    for what in ("The run's page, at first", "The run's page, again"):
        findings.note(what, f"{seconds(lambda: lines_in('/teacher/runs/1')):.1f} s")
    took = seconds(lambda: ok(teacher.post(f"{run}/scores/preview", json=SCALE)))
    bound = SLOWEST_PREVIEW_SECONDS
    findings.check("The histogram of another scale", f"{took:.2f} s", took <= bound, f"{bound} s")
    ok(teacher.publish(1))
    ok(teacher.put(f"{run}/scores/release", json={"released": True}))
    graded = ok(teacher.get(f"{run}/scores"))["graded"]
    findings.check("Students with a score", str(graded), graded == ENTRIES, "all")
    for file in ("grades.csv", "grades.xlsx", "entries.zip", "maps.csv"):
        findings.note(file, f"{seconds(lambda file=file: lines_in(f'{run}/exports/{file}')):.1f} s")


def main() -> None:
    with tempfile.TemporaryDirectory(dir="/var/tmp") as folder, Findings() as findings:
        fill(DataFolder(Path(folder)), {"large": (ENTRIES, MAPS)})
        with ServerProcess(Path(folder)) as server:
            sizes, done = [pss(server)], threading.Event()

            def watch() -> None:
                while not done.wait(0.1):
                    sizes.append(pss(server))

            (watcher := threading.Thread(target=watch)).start()
            try:
                grade(server, findings)
            finally:
                done.set()
                watcher.join()
        peak = max(sizes)
        findings.check(
            "Peak PSS of all its processes", f"{peak:.0f} MiB", peak <= MOST_MIB, "1 GiB"
        )


if __name__ == "__main__":
    main()
