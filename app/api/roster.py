"""The roster and the rule for joining, for the teacher alone."""

from fastapi import APIRouter, UploadFile
from pydantic import BaseModel
from sqlmodel import Session

from app.people import admission
from app.people.overview import Person, everyone
from app.roster import importing
from app.roster.reading import Listed, read_roster
from app.roster.sheets import LARGEST_FILE
from app.store.tables import Student
from app.web.inputs import Id, Input
from app.web.viewer import TEACHER_ONLY, ThisClass

router = APIRouter(prefix="/api", tags=["roster"], dependencies=TEACHER_ONLY)

# Well above the largest roster, so that a file past that limit gets a roster's message.
LARGEST_BODY = 8 * LARGEST_FILE


class AdmissionChoice(Input):
    admission: admission.Admission


class AdmissionReply(BaseModel):
    admission: admission.Admission
    class_code: str | None


class Change(BaseModel):
    before: Listed
    after: Listed


class ChangesReply(BaseModel):
    added: list[Listed]
    returned: list[Listed]
    changed: list[Change]
    dropped: list[Listed]
    unchanged: int


def _admission_reply(session: Session) -> AdmissionReply:
    class_code = admission.class_record(session).class_code
    return AdmissionReply(admission=admission.admission_of(session), class_code=class_code)


def _listed(student: Student) -> Listed:
    return Listed(student.number, student.name, student.columns)


def _changes_reply(changes: importing.Changes) -> ChangesReply:
    return ChangesReply(
        added=changes.added,
        returned=[new for _, new in changes.returned],
        changed=[Change(before=_listed(old), after=new) for old, new in changes.changed],
        dropped=[_listed(student) for student in changes.dropped],
        unchanged=changes.unchanged,
    )


@router.get("/admission")
def read_admission(classroom: ThisClass) -> AdmissionReply:
    with classroom.db.read() as session:
        return _admission_reply(session)


@router.put("/admission")
def set_admission(classroom: ThisClass, choice: AdmissionChoice) -> AdmissionReply:
    with classroom.db.write() as session:
        admission.set_admission(session, choice.admission)
        return _admission_reply(session)


@router.post("/admission/class-code")
def renew_class_code(classroom: ThisClass) -> AdmissionReply:
    with classroom.db.write() as session:
        admission.renew_class_code(session)
        return _admission_reply(session)


@router.get("/roster")
def list_students(classroom: ThisClass) -> list[Person]:
    with classroom.db.read() as session:
        return [person for person in everyone(session) if person.student]


@router.post("/roster/preview", max_body_size=LARGEST_BODY)
def preview_roster(classroom: ThisClass, file: UploadFile) -> ChangesReply:
    """What importing this CSV or XLSX file would change. Nothing is stored."""
    listed = read_roster(file.file.read())
    with classroom.db.read() as session:
        return _changes_reply(importing.compare(session, listed))


@router.put("/roster", max_body_size=LARGEST_BODY)
def import_roster(classroom: ThisClass, file: UploadFile) -> ChangesReply:
    """Make this file the roster, and limit the class to it. Students it lacks are dropped."""
    listed = read_roster(file.file.read())
    with classroom.db.write() as session:
        changes = importing.compare(session, listed)
        reply = _changes_reply(changes)
        importing.apply(session, changes)
    return reply


@router.post("/roster/{id}/join-code")
def renew_join_code(classroom: ThisClass, id: Id) -> dict[str, str]:
    with classroom.db.write() as session:
        return {"join_code": importing.renew_join_code(session, id)}
