"""What a roster file changes, and applying it. No student, link or upload is ever deleted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session, select

from app.actions import record
from app.errors import Conflict, NotFound
from app.people.admission import CODE_GROUPS, set_admission
from app.roster.reading import Listed
from app.store.tables import Student
from app.tokens import new_code
from engine.text import N_


@dataclass
class Changes:
    added: list[Listed] = field(default_factory=list)
    returned: list[tuple[Student, Listed]] = field(default_factory=list)
    changed: list[tuple[Student, Listed]] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)
    unchanged: int = 0


def compare(session: Session, listed: Sequence[Listed]) -> Changes:
    unmatched = {each.number.casefold(): each for each in session.exec(select(Student))}
    exact = [unmatched.pop(each.number.casefold(), None) for each in listed]
    # Saving a CSV from Excel turns 007 into 7, which must not make a new student of them.
    loose = {_without_zeros(each): each for each in unmatched.values()}
    changes = Changes()
    for new, student in zip(listed, exact, strict=True):
        if student is None and (student := loose.pop(_without_zeros(new), None)):
            del unmatched[student.number.casefold()]
        if student is None:
            changes.added.append(new)
            continue
        number = max(student.number, new.number, key=len)
        merged = Listed(number, new.name, student.columns | new.columns)
        if student.dropped:
            changes.returned.append((student, merged))
        elif merged != Listed(student.number, student.name, student.columns):
            changes.changed.append((student, merged))
        else:
            changes.unchanged += 1
    changes.dropped = [student for student in unmatched.values() if not student.dropped]
    return changes


def _without_zeros(student: Student | Listed) -> tuple[str, str]:
    return student.number.lstrip("0"), student.name


def apply(session: Session, changes: Changes) -> None:
    """From now on the class is limited to the roster."""
    for student, new in changes.returned + changes.changed:
        student.sqlmodel_update(vars(new) | {"dropped": False})
    for student in changes.dropped:
        student.dropped = True
    session.bulk_insert_mappings(
        Student, [vars(new) | {"join_code": new_code(CODE_GROUPS)} for new in changes.added]
    )
    counts = {name: len(rows) for name, rows in vars(changes).items() if name != "unchanged"}
    record(session, "roster_imported", **counts)
    set_admission(session, "roster")


def renew_join_code(session: Session, student_id: int) -> str:
    """For a code that went astray before it was used."""
    if (student := session.get(Student, student_id)) is None:
        raise NotFound("no_student", N_("There is no such student."))
    if student.player_id:
        raise Conflict(
            "student_linked", N_("This student has joined. Reset or unlink their player instead.")
        )
    student.join_code = new_code(CODE_GROUPS)
    record(session, "join_code_renewed", number=student.number)
    return student.join_code
