"""The students' pages in classes of 30, 300 and 3,000, each with its caches just outdated."""

import tempfile
from contextlib import closing
from functools import partial
from pathlib import Path
from statistics import median

from app.people.devices import add_device
from app.store.database import Database
from app.store.folder import DataFolder
from benchmarks.classes import wait_until_idle
from benchmarks.filled_class import fill
from benchmarks.measure import Findings, seconds
from tests.people import Person, commit, ok
from tests.process import ServerProcess

SIZES = (30, 300, 3000)
PAGES = {
    "board": "/contests/timed",
    "board, map by map": "/contests/timed?view=maps",
    "board, JSON": "/api/contests/timed/leaderboard",
    "projector": "/contests/timed/projector",
    "editor": "/contests/timed/editor",
    "verdict": "/submissions/{id}",
    "my submissions": "/contests/timed/submissions",
    "replay": "/contests/timed/replay?a=submission:{id}",
    "rules": "/contests/timed/rules",
}


def first_view(player: Person, path: str) -> float:
    ok(player.post("/api/me/recovery-code"))
    return seconds(lambda: player.get(path).raise_for_status())


def measure(entrants: int) -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch))
        fill(folder, {"timed": (entrants, 20)})
        with closing(Database(folder.database)) as db, db.write() as session:
            token = add_device(session, 1, "benchmark")
        with ServerProcess(folder.path) as server:
            player = server.person(token)
            id_ = player.submit(commit(30), contest="timed")["id"]
            wait_until_idle(server.teacher())
            views = {
                name: partial(first_view, player, path.format(id=id_))
                for name, path in PAGES.items()
            }
            return {name: median(view() for _ in range(7)) for name, view in views.items()}


def main() -> None:
    with Findings() as findings:
        small, middle, large = map(measure, SIZES)
        for name in PAGES:
            figure = ", ".join(f"{times[name] * 1000:.0f}" for times in (small, middle, large))
            growth = max(middle[name] / small[name], large[name] / middle[name])
            findings.check(name, f"{figure} ms", growth <= 12, "12 times for 10 times the class")


if __name__ == "__main__":
    main()
