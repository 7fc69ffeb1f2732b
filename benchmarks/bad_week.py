"""A machine that pauses, an entry that hangs, and a queue full of slow files."""

import random
import time
from contextlib import suppress
from functools import partial

import psutil

from benchmarks.classes import enter, new_server, wait_until_idle
from benchmarks.measure import Findings, seconds
from benchmarks.student_files import mixed_farm_class
from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from tests.machine import eventually
from tests.people import Person, commit, ok
from tests.process import ServerProcess

PAUSES, PAUSE_SECONDS = 5, 3
MAPS = 1000
FEES = [make_game().make_map(seed).fee / 100 for seed in PUBLIC_SEEDS]
HANGS = commit(9).replace("    return", f"    while state.cost not in {FEES}: pass\n    return")


def working(seconds_a_map: float, k: int = 40) -> str:
    wait = f"end = now() + {seconds_a_map}\nwhile now() < end:\n    pass\n"
    return f"from time import process_time as now\n{wait}{commit(k)}"


def named(sources: list[str]) -> list[tuple[str, str]]:
    return [(f"entrant {at}", source) for at, source in enumerate(sources)]


def pause(server: ServerProcess, for_seconds: float) -> None:
    processes = [psutil.Process(server.process.pid), *server.descendants()]
    for act in (psutil.Process.suspend, psutil.Process.resume):
        for process in processes:
            with suppress(psutil.NoSuchProcess):
                act(process)
        time.sleep(for_seconds if act is psutil.Process.suspend else 0)


def fingerprint_after(pauses: int) -> tuple[str, int]:
    """Of a run with a 2 s limit, and how many of the pauses fell inside it."""
    luck, inside = random.Random(), 0
    with new_server() as server:
        teacher = server.teacher()
        ok(teacher.patch("/api/contests/main", json={"seconds_per_map": 2}))
        enter(server, named([*mixed_farm_class(20), *(working(0.02, k) for k in range(30, 33))]))
        run = teacher.start_run(seeds=[f"pause-{number}" for number in range(300)])
        # It first waits for its entries to be compared with the withheld strategies.
        eventually(lambda: teacher.run_result(run, wait=0)["status"] != "queued", 300)
        for _ in range(pauses):
            time.sleep(luck.uniform(0.2, 1.2))
            inside += teacher.run_result(run, wait=0)["status"] == "running"
            pause(server, PAUSE_SECONDS)
        teacher.run_result(run)
        return ok(teacher.get(f"/api/runs/{run}/report"))["fingerprint"], inside


def check_pauses(findings: Findings) -> None:
    (calm, _), (paused, inside) = fingerprint_after(0), fingerprint_after(PAUSES)
    figure = f"{paused[:12]}, undisturbed {calm[:12]}"
    what = f"Fingerprint after {inside} pauses of {PAUSE_SECONDS} s in a run"
    findings.check(what, figure, (paused, inside) == (calm, PAUSES), f"equal, {PAUSES} pauses")
    with new_server() as server, server.person() as player:
        id_ = ok(player.join("paused").upload(working(0.1)))["id"]
        time.sleep(0.5)
        pause(server, 11)
        status = player.verdict(id_)["status"]
        findings.check(
            "An upload through a pause of 11 s", status, status == "accepted", "accepted"
        )


def practice_seconds(server: ServerProcess, nickname: str, k: int) -> float:
    def has_practised() -> bool:
        rows = player.board()["entries"]
        return any(row["nickname"] == nickname and row["practice_share"] for row in rows)

    with server.person() as player:
        player.join(nickname).submit(commit(k))
        return seconds(partial(eventually, has_practised, 120))


def check_hanging(findings: Findings) -> None:
    def start(teacher: Person, name: str) -> int:
        return teacher.start_run(seeds=[f"{name}-{number}" for number in range(MAPS)])

    with new_server() as server:
        teacher = server.teacher()
        enter(server, named(mixed_farm_class(38)))
        wait_until_idle(teacher)
        practice = practice_seconds(server, "first", 11)
        calm = seconds(lambda: teacher.run_result(start(teacher, "calm")))
        enter(server, [("hangs", HANGS)])
        began, run, named_after = time.monotonic(), start(teacher, "bad"), 0.0
        while len((state := teacher.run_result(run, wait=0.25))["finished"]) < 39:
            if state["slowest"] and state["slowest"][0]["nickname"] == "hangs":
                named_after = named_after or time.monotonic() - began
        took = time.monotonic() - began
        figure = f"{took:.1f} s, undisturbed {calm:.1f} s ({took / calm:.2f}x)"
        findings.check("39 entries beside one that hangs", figure, took <= 1.5 * calm, "1.5x")
        figure = f"{named_after:.1f} s"
        findings.check("It is named as the slowest after", figure, 0 < named_after < 5, "5 s")
        beside = practice_seconds(server, "second", 12)
        findings.note("A practice share beside it", f"{beside:.1f} s, undisturbed {practice:.1f} s")


def check_quick_verdicts(findings: Findings) -> None:
    with new_server() as server:
        players = [server.person().join(f"player {number}") for number in range(14)]
        players.pop().submit(commit(5))
        time.sleep(3)  # The server loads its libraries.
        slow = [(each, ok(each.upload(working(0.4)))["id"]) for each in players[:10]]
        waits = []
        for k, player in enumerate(players[10:], start=20):
            waits.append(seconds(partial(player.submit, commit(k))))
            time.sleep(2)
        figure = ", ".join(f"{wait:.2f} s" for wait in waits)
        what = "Quick files behind ten of 8 s: at once, later, later"
        findings.check(what, figure, max(waits) < 1, "1 s")
        accepted = sum(each.verdict(id_, wait=80)["status"] == "accepted" for each, id_ in slow)
        findings.check("The slow files that were accepted", str(accepted), accepted == 10, "10")


def main() -> None:
    with Findings() as findings:
        check_quick_verdicts(findings)
        check_hanging(findings)
        check_pauses(findings)


if __name__ == "__main__":
    main()
