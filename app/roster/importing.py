"""What a roster file changes, and applying it. No student, link or upload is ever deleted."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlmodel import Session, select

from app.actions import record
from app.errors import Conflict, NotFound
from app.people.admission import CODE_GROUPS, set_admission
from app.roster.cells import key
from app.roster.reading import Listed
from app.roster.titles import is_unsteady
from app.store.tables import Student
from app.tokens import new_code
from engine.text import N_


@dataclass
class Changes:
    added: list[Listed] = field(default_factory=list)
    returned: list[tuple[Student, Listed]] = field(default_factory=list)
    changed: list[tuple[Student, Listed]] = field(default_factory=list)
    dropped: list[Student] = field(default_factory=list)
    unchanged: list[tuple[Student, Listed]] = field(default_factory=list)
    left_alone: list[Student] = field(default_factory=list)
    """Those of sections that the file does not list."""


def number_keys(session: Session) -> set[str]:
    return set(map(key, session.exec(select(Student.number))))


def compare(
    session: Session, listed: Sequence[Listed], section_title: str = "", whole_class: bool = False
) -> Changes:
    """A file with sections stands for those sections alone, unless it is the whole class."""
    unmatched = {each.number.casefold(): each for each in session.exec(select(Student))}
    exact = [unmatched.pop(each.number.casefold(), None) for each in listed]
    loose = {(key(each.number), each.name): each for each in unmatched.values()}
    changes = Changes()
    for new, student in zip(listed, exact, strict=True):
        if student is None and (student := loose.pop((key(new.number), new.name), None)):
            del unmatched[student.number.casefold()]
        if student is None:
            changes.added.append(new)
            continue
        number = max(student.number, new.number, key=len)
        section = new.section or student.section
        merged = Listed(number, new.name, student.columns | new.columns, section)
        if student.dropped:
            changes.returned.append((student, merged))
        elif changed_cells(student, merged):
            changes.changed.append((student, merged))
        else:
            changes.unchanged.append((student, merged))
    sections = {each.section for each in listed if each.section}
    for student in unmatched.values():
        # A class that had no sections yet may have had their column all along.
        section = student.section or student.columns.get(section_title, "")
        if not student.dropped:
            is_missing = whole_class or not sections or section in sections
            (changes.dropped if is_missing else changes.left_alone).append(student)
    return changes


def changed_cells(old: Student, new: Listed) -> list[str]:
    """`number`, `name`, `section`, and `columns.` with the title of each other one that differs."""
    own = [name for name in ("number", "name", "section") if getattr(old, name) != vars(new)[name]]
    return own + [
        f"columns.{title}"
        for title, value in new.columns.items()
        if value != old.columns.get(title, "") and not is_unsteady(title)
    ]


def apply(session: Session, changes: Changes) -> None:
    """From now on the class is limited to the roster."""
    for student, new in changes.returned + changes.changed:
        student.sqlmodel_update(vars(new) | {"dropped": False})
    for student, new in changes.unchanged:
        student.columns = new.columns
    for student in changes.dropped:
        student.dropped = True
    session.bulk_insert_mappings(
        Student, [vars(new) | {"join_code": new_code(CODE_GROUPS)} for new in changes.added]
    )
    kinds = "added", "returned", "changed", "dropped"
    record(session, "roster_imported", **{kind: len(getattr(changes, kind)) for kind in kinds})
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
