"""Who is in which team. An *entrant* is the player that holds an entry: a person, or their team."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any

from sqlalchemy import Select, select, union_all
from sqlmodel import Session, col

from app.people.nicknames import shown_name
from app.store.tables import Contest, Member, Player, Student, Team


def _members(player_id: Any, tie: Any) -> Any:
    columns: tuple[Any, ...] = (
        Member.id,
        Member.team_id,
        Team.contest_id,
        col(player_id).label("player_id"),
        col(Student.id).label("student_id"),
        Student.section,
        col(Student.dropped).is_(False).label("is_enrolled"),
    )
    return select(*columns).select_from(Member).join(Team).outerjoin(Student, tie)


MEMBERS = union_all(
    _members(Member.player_id, Student.player_id == Member.player_id).where(
        col(Member.player_id).is_not(None)
    ),
    _members(Student.player_id, Student.id == Member.student_id).where(
        col(Member.student_id).is_not(None)
    ),
).subquery()
"""Each member as a player and as a student, whichever of the two their row names."""


def players_in_teams(contest_id: int) -> Select[Any]:
    here = MEMBERS.c.contest_id == contest_id
    return select(MEMBERS.c.player_id).where(here, MEMBERS.c.player_id.is_not(None))


def entrant_id(session: Session, contest: Contest, player_id: int) -> int:
    """The player's team in this contest, or else the player."""
    if contest.team_size == 1:
        return player_id
    own = MEMBERS.c.contest_id == contest.id, MEMBERS.c.player_id == player_id
    return session.scalars(select(MEMBERS.c.team_id).where(*own)).first() or player_id


@dataclass(frozen=True, slots=True)
class MemberRow:
    id: int
    team_id: int
    player_id: int | None
    student_id: int | None
    nickname: str | None
    hidden: bool | None

    @property
    def shown(self) -> str | None:
        """What classmates see. None for a student who has not joined."""
        if self.player_id is None:
            return None
        return shown_name(self.player_id, self.nickname or "", bool(self.hidden))


_NAME = col(Player.nickname), col(Player.hidden)


class Teams:
    """The teams of a contest, read at once."""

    def __init__(self, session: Session, contest_id: int, only: int | None = None) -> None:
        columns = [*(MEMBERS.c[name] for name in MemberRow.__slots__[:-2]), *_NAME]
        query = select(*columns).where(MEMBERS.c.contest_id == contest_id).order_by(MEMBERS.c.id)
        query = query.outerjoin(Player, col(Player.id) == MEMBERS.c.player_id)
        query = query.where(MEMBERS.c.team_id == only) if only else query
        rows = [MemberRow(*row) for row in session.connection().execute(query)]
        self.members: dict[int, list[MemberRow]] = defaultdict(list)
        for row in rows:
            self.members[row.team_id].append(row)
        self._of_player = {row.player_id: row.team_id for row in rows if row.player_id}
        self._of_student = {row.student_id: row.team_id for row in rows if row.student_id}

    def entrant_id(self, player_id: int | None, student_id: int | None = None) -> int | None:
        """None for a student who has neither joined nor been put in a team."""
        return self._of_student.get(student_id or 0) or self._of_player.get(
            player_id or 0, player_id
        )
