"""What a teacher of a whole course sets up."""

from datetime import timedelta

from sqlmodel import select

from app.clock import now
from app.store.tables import Player, Student
from tests.people import ok

ROSTER = """学号,姓名,班级,小组
2701,林小禾,一班,甲
2702,周大川,一班,甲
2703,许青青,二班,甲
2704,何南星,二班,
"""


def in_hours(hours):
    return (now() + timedelta(hours=hours)).isoformat()


def add_contest(teacher, slug, **settings):
    return ok(teacher.post("/api/contests", json={"slug": slug, "hidden_maps": 20, **settings}))


def edit(teacher, slug="main", **settings):
    return teacher.patch(f"/api/contests/{slug}", json=settings)


def import_roster(site, teacher, text=ROSTER):
    """The join codes, in the roster's order."""
    ok(teacher.put("/api/roster", files={"file": ("roster.csv", text)}))
    with site.db.read() as session:
        return list(session.exec(select(Student.join_code).order_by("id")))


def id_of(site, nickname):
    with site.db.read() as session:
        return session.exec(select(Player.id).where(Player.nickname == nickname)).one()


def log_of(teacher):
    return [(each["actor"] or each["role"], each["kind"]) for each in ok(teacher.get("/api/log"))]


def logged(teacher):
    """The log's sentences about the staff, oldest first."""
    actions = reversed(ok(teacher.get("/api/log")))
    return [action["message"] for action in actions if action["role"] != "student"]
