"""Sections, which are a column of the roster."""

from collections import defaultdict

from sqlalchemy import select, union
from sqlmodel import Session, col, func

from app.people.members import MEMBERS
from app.store.tables import Student

_OF_ENTRANTS = union(
    select(col(Student.player_id), col(Student.section)).where(col(Student.player_id).is_not(None)),
    select(MEMBERS.c.team_id, MEMBERS.c.section),
).subquery()


def sections_of(session: Session, fewest: int = 1) -> list[str]:
    """Those that have so many students, with 2 before 10."""
    names = select(col(Student.section)).where(~col(Student.dropped)).group_by(Student.section)
    found = session.scalars(names.having(func.count() >= fewest))
    return sorted(filter(None, found), key=lambda name: (len(name), name))


def sections_by_entrant(session: Session, only: int | None = None) -> dict[int, set[str | None]]:
    """A team is in the section of each member. None stands for one who is not on the roster."""
    query = select(_OF_ENTRANTS)
    found = defaultdict(set)
    for id_, section in session.connection().execute(
        query.where(_OF_ENTRANTS.c.player_id == only) if only else query
    ):
        found[id_].add(section)
    return dict(found)
