"""The teacher's pages, a roster import and a backup, with 300 players and with 3,000."""

import tempfile
from functools import partial
from pathlib import Path

from sqlmodel import select

from app.clock import now
from app.store.sources import store_source
from app.store.tables import Contest, Player, Student, Submission
from benchmarks.measure import Findings, median_seconds, seconds
from tests.people import commit
from tests.rosters import ROWS, send_roster, workbook
from tests.site import serving

PAGES = ("/teacher", "/teacher/contests/main", "/teacher/players", "/teacher/roster")
UPLOADS_EACH = 10
SLOWEST_PAGE_SECONDS = 0.3
# Ten times the class may cost ten times as much, with room for noise.
STEEPEST_GROWTH = 15


def fill(site):
    """Give every student a player with accepted uploads. None of these pages reads their games."""
    with site.db.write() as session:
        contest_id = session.exec(select(Contest.id)).one()
        hash_ = store_source(session, commit(5).encode(), commit(5))
        upload = {"contest_id": contest_id, "source_hash": hash_, "filename": "my.py"}
        upload |= {"status": "accepted", "mean_share": 0.5, "practice_share": 0.5}
        for student in session.exec(select(Student)).all():
            name = f"player {student.number}"
            session.add(player := Player(nickname=name, nickname_key=name, recovery_hash=name))
            session.flush()
            student.player_id = player.id
            own = upload | {"player_id": player.id, "received_at": now()}
            session.bulk_insert_mappings(
                Submission, [own | {"version": 1 + at} for at in range(UPLOADS_EACH)]
            )


def measure(players):
    roster = workbook([ROWS[0], *([f"{n:06}", f"学生{n}", "一班"] for n in range(players))])
    with tempfile.TemporaryDirectory() as folder, serving(Path(folder), judges=1) as site:
        teacher = site.teacher()
        times = {"import XLSX": seconds(lambda: send_roster(teacher, roster).raise_for_status())}
        fill(site)

        def ask(method, path):
            teacher.request(method, path).raise_for_status()

        for path in (*PAGES, "/teacher/roster/codes", "/api/contests/main/entries"):
            times[path] = median_seconds(partial(ask, "GET", path), 5)
        times["backup"] = median_seconds(partial(ask, "POST", "/api/backup"), 3)
    return times


def main():
    small, large = measure(300), measure(3000)
    with Findings() as findings:
        for what, took in large.items():
            figure = f"{small[what] * 1000:.0f} ms, {took * 1000:.0f} ms"
            met, bound = took / small[what] <= STEEPEST_GROWTH, f"at most {STEEPEST_GROWTH} times"
            if what in PAGES:
                met = met and took <= SLOWEST_PAGE_SECONDS
                bound += f", and {SLOWEST_PAGE_SECONDS} s"
            findings.check(f"{what}, 300 and 3,000 players", figure, met, bound)


if __name__ == "__main__":
    main()
