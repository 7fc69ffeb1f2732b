"""The class as the teacher sees it: players and the roster side by side, with real names."""

from dataclasses import dataclass

from sqlalchemy import select
from sqlmodel import Session

from app.people.admission import official_player_ids
from app.people.players import IS_PERSON
from app.store.tables import Player, Student


# Plain rows, since building thousands of ORM objects would take most of a page's time.
@dataclass(frozen=True, slots=True)
class PlayerRow:
    id: int
    nickname: str
    hidden: bool


@dataclass(frozen=True, slots=True)
class StudentRow:
    id: int
    number: str
    name: str
    section: str
    dropped: bool
    player_id: int | None
    join_code: str


@dataclass(frozen=True, slots=True)
class Person:
    """A player, a student who has not joined, or both in one."""

    player: PlayerRow | None
    student: StudentRow | None
    official: bool

    @property
    def section(self) -> str:
        return self.student.section if self.student else ""

    @property
    def words(self) -> str:
        """What a search looks in."""
        nickname = f"#{self.player.id} {self.player.nickname}" if self.player else ""
        return f"{nickname} {self.student.number} {self.student.name}" if self.student else nickname


def everyone(session: Session) -> list[Person]:
    """The roster by student number, and then the players who are not on it."""
    execute = session.connection().execute
    columns = (getattr(Player, name) for name in PlayerRow.__slots__)
    found = execute(select(*columns).where(IS_PERSON))
    players = {row.id: PlayerRow(*row) for row in found}
    found = execute(select(*(getattr(Student, name) for name in StudentRow.__slots__)))
    students = sorted((StudentRow(*row) for row in found), key=_roster_order)
    everyone_counts = official_player_ids(session) is None
    people = [
        Person(players.pop(each.player_id, None), each, everyone_counts or not each.dropped)
        for each in students
    ]
    return people + [Person(players[id_], None, everyone_counts) for id_ in sorted(players)]


def _roster_order(student: StudentRow) -> tuple[bool, int, str]:
    return student.dropped, len(student.number), student.number
