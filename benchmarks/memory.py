"""What the whole server holds, and whether it fits a machine of 1 GiB. The cap needs root."""

import os
import re
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil

from benchmarks.classes import new_server, wait_until_idle
from benchmarks.measure import Findings
from tests.machine import eventually
from tests.people import commit, ok
from tests.process import NODEFARM, ServerProcess

MIB = 2**20
SCIPY = "from scipy import stats\nstats.norm.fit(stats.norm.rvs(size=200))\n"
RUNAWAY = "notes = []\nwhile True:\n    notes.append([0.0] * {})\n"


def pss(server: ServerProcess) -> float:
    """In MiB. It counts a shared page once over all the processes."""
    total = 0
    for process in (psutil.Process(server.process.pid), *server.descendants()):
        with suppress(psutil.Error):
            total += process.memory_full_info().pss
    return total / MIB


def at_once(server: ServerProcess, sources: list[str]) -> list[dict[str, Any]]:
    players = [server.person().join(f"player {number}") for number in range(len(sources))]
    with ThreadPoolExecutor(len(sources)) as pool:
        return list(pool.map(lambda player, source: player.submit(source), players, sources))


def check_size(findings: Findings) -> None:
    with new_server() as server:
        teacher = server.teacher()
        time.sleep(5)  # It loads its libraries.
        wait_until_idle(teacher)
        findings.check("PSS when idle", f"{(idle := pss(server)):.0f} MiB", idle <= 350, "350 MiB")
        verdicts = at_once(server, [SCIPY + commit(k) for k in range(30, 38)])
        assert all(each["status"] == "accepted" for each in verdicts)
        after = pss(server)
        wait_until_idle(teacher)
        after = max(after, pss(server))
        findings.check("After eight SciPy uploads at once", f"{after:.0f} MiB", after <= 550, "550")
        time.sleep(35)
        findings.note("35 s later", f"{pss(server):.0f} MiB")


@contextmanager
def capped_group(size: int) -> Iterator[Path]:
    """A cgroup inside this process's own."""
    own = Path("/proc/self/cgroup").read_text()
    old = re.search(r"(?m)^\d+:memory:/(.*)", own)
    inside = f"memory/{old[1]}" if old else own.partition("0::/")[2].strip()
    group = Path("/sys/fs/cgroup", inside, f"nodefarm-{os.getpid()}")
    group.mkdir()
    try:
        (group / ("memory.limit_in_bytes" if old else "memory.max")).write_text(str(size))
        yield group
    finally:
        eventually(lambda: not (group / "cgroup.procs").read_text())
        group.rmdir()


def figure_of(group: Path, *names: str) -> str:
    return next(group / name for name in names if (group / name).exists()).read_text()


def check_cap(findings: Findings) -> None:
    with capped_group(1024 * MIB) as group, tempfile.TemporaryDirectory(dir="/var/tmp") as folder:
        join = ("sh", "-c", 'echo $$ > "$0" && exec "$@"', str(group / "cgroup.procs"))
        with ServerProcess(Path(folder), command=(*join, NODEFARM, "serve")) as server:
            time.sleep(5)
            runaways = [RUNAWAY.format(size) for size in (1, 10, 100, 1000, 10**4, 10**6)]
            *refused, quick = at_once(server, [*runaways, SCIPY + commit(40)])
            kinds = [each["error"] and each["error"]["kind"] for each in refused]
            what = "Six runaway files at once, under 1 GiB"
            findings.check(what, " ".join(map(str, kinds)), kinds == ["memory"] * 6, "memory")
            faults = len(ok(server.teacher().get("/api/teacher/judges"))["faults"])
        kills = re.search(
            r"oom_kill (\d+)", figure_of(group, "memory.oom_control", "memory.events")
        )
        peak = int(figure_of(group, "memory.max_usage_in_bytes", "memory.peak")) / MIB
        figure = (
            f"{quick['status']}; {faults} faults, {kills and kills[1]} kills, peak {peak:.0f} MiB"
        )
        calm = (quick["status"], faults, kills and kills[1]) == ("accepted", 0, "0")
        findings.check("A good file beside them", figure, calm, "accepted, no fault or kill")


def main() -> None:
    with Findings() as findings:
        check_size(findings)
        try:
            check_cap(findings)
        except PermissionError as error:
            findings.check("Under 1 GiB", f"not measured: {error}", False, "it needs a cgroup")


if __name__ == "__main__":
    main()
