"""Real servers with classes of made-up entrants, for the benchmarks that go through HTTP."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from tests.machine import eventually
from tests.people import Person, ok
from tests.process import ServerProcess


@contextmanager
def new_server() -> Iterator[ServerProcess]:
    with (
        tempfile.TemporaryDirectory(dir="/var/tmp") as folder,  # /tmp may be memory, with no fsync.
        ServerProcess(Path(folder), uploads_per_minute=10_000) as server,
    ):
        yield server


def open_contest(teacher: Person, game: str) -> str:
    ok(teacher.post("/api/contests", json={"slug": game, "title": game, "game": game}))
    return game


def enter(server: ServerProcess, entrants: list[tuple[str, str]], contest: str = "main") -> None:
    for nickname, source in entrants:
        with server.person() as player:
            verdict = player.join(nickname).submit(source, contest=contest)
            assert verdict["status"] == "accepted", verdict["error"]


def wait_until_idle(teacher: Person) -> None:
    """Until the practice maps are played, which the judges start within a quarter of a second."""
    quiet_polls = 0

    def is_idle() -> bool:
        nonlocal quiet_polls
        busy = ok(teacher.get("/api/teacher/judges"))["other_blocks_left"]
        quiet_polls = 0 if busy else quiet_polls + 1
        return quiet_polls > 25

    eventually(is_idle, seconds=1800)


def run_on_fresh_maps(teacher: Person, name: str, maps: int, contest: str = "main") -> list[str]:
    """An official run that can reuse nothing. Returns its seeds once it has standings."""
    seeds = [f"{name}-{number}" for number in range(maps)]
    run = teacher.start_run(contest, seeds=seeds)
    eventually(lambda: teacher.run_result(run)["entries"], seconds=1800)
    return seeds
