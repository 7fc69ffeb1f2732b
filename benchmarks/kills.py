"""50 `kill -9`s of the server or one of its judges, at random moments of uploads and a run."""

import random
import tempfile
import threading
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

import httpx
import psutil

from app.demo import entrants
from benchmarks.measure import Findings
from engine.games import make_game
from tests.machine import eventually, is_alive
from tests.people import Person, commit, ok
from tests.process import ServerProcess

KILLS = 50
SEEDS = [f"hidden-{number}" for number in range(3000)]


def start_contest(server: ServerProcess) -> int:
    for nickname, source in entrants(make_game(), 40):
        server.person().join(nickname).submit("import time; time.sleep(0.001)\n" + source)
    return server.teacher().start_run(seeds=SEEDS)


def keep_uploading(players: list[Person], acknowledged: list[int], stop: threading.Event) -> None:
    while not stop.wait(0.03):
        with suppress(httpx.TransportError):
            reply = random.choice(players).upload(commit(len(acknowledged) % 90 + 1))
            if reply.status_code == 202:
                acknowledged.append(reply.json()["id"])


def _runs(process: psutil.Process, module: str) -> bool:
    with suppress(psutil.Error):
        return module in process.cmdline()
    return False


def _is_locked(process: psutil.Process) -> bool:
    with suppress(OSError):
        return "NoNewPrivs:\t1" in Path(f"/proc/{process.pid}/status").read_text()
    return True


def kill_something(server: ServerProcess, dice: random.Random) -> str:
    judges = server.descendants()
    if dice.random() < 0.6:
        server.stop(kill=True)
        eventually(lambda: not any(map(is_alive, judges)), seconds=5)
        server.start()
        return "server"
    started = psutil.Process(server.process.pid).children()
    referees = [each for each in started if _runs(each, "sandbox.referee")]
    parents = [each for each in judges if _runs(each, "sandbox.parent") and not _is_locked(each)]
    children = [each for each in judges if each not in referees and each not in parents]
    kind, victims = dice.choice(
        [("referee", referees), ("warm parent", parents), ("child", children)]
    )
    with suppress(IndexError, psutil.NoSuchProcess):  # A child lives for a few milliseconds.
        dice.choice(victims).kill()
        return kind
    return kill_something(server, dice)


def main() -> None:
    dice = random.Random(1)
    with tempfile.TemporaryDirectory() as folder, Findings() as findings:
        with ServerProcess(Path(folder, "calm")) as server:
            run = start_contest(server)
            expected = eventually(lambda: server.teacher().run_result(run)["entries"], 900)
        with ServerProcess(Path(folder, "stormy"), uploads_per_minute=10_000) as server:
            run, teacher = start_contest(server), server.teacher()
            players = [server.person().join(f"late {number}") for number in range(10)]
            acknowledged: list[int] = []
            stop = threading.Event()
            uploader = threading.Thread(target=keep_uploading, args=(players, acknowledged, stop))
            uploader.start()
            kills: Counter[str] = Counter()
            try:
                for _ in range(KILLS):
                    time.sleep(dice.uniform(0, 1.5))
                    kills[kill_something(server, dice)] += 1
            finally:
                stop.set()
                uploader.join()
            progress = teacher.run_result(run, wait=0)["progress"]
            verdicts = Counter(teacher.verdict(id_)["status"] for id_ in acknowledged)
            held = ok(teacher.get("/api/teacher/judges"))["blocks_held"]
            entries = eventually(lambda: teacher.run_result(run)["entries"], 900)
        findings.note("Killed", str(dict(kills)))
        findings.check(
            "Run's progress at the last kill", f"{progress:.0%}", progress < 1, "unfinished"
        )
        findings.check(
            "Acknowledged uploads", str(dict(verdicts)), set(verdicts) == {"accepted"}, "all judged"
        )
        findings.check("Batches held", str(held), not held, "0")
        findings.check(
            "Standings equal an undisturbed run's",
            str(entries == expected),
            entries == expected,
            "True",
        )


if __name__ == "__main__":
    main()
