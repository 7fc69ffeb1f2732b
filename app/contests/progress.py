"""How far each person has got in a contest, as the teacher sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import select
from sqlmodel import Session, col, func

from app.contests.contest import deadline_for
from app.contests.entries import entry_ids
from app.people.overview import Person, everyone
from app.store.tables import Contest, Entry, Submission

Status = Literal["entered", "waiting", "refused", "nothing", "not_joined", "excluded"]


@dataclass(frozen=True, slots=True)
class UploadRow:
    id: int
    version: int
    status: str
    received_at: datetime
    mean_share: float | None


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a person has got in a contest."""

    person: Person
    status: Status
    upload: UploadRow | None = None
    """Their entry or, without one, their latest upload."""
    late: bool = False
    """That upload was taken before the deadline was moved to an earlier time."""
    extension: datetime | None = None
    exclusion: str | None = None


def progress_in(session: Session, contest: Contest) -> list[Progress]:
    """Leaves out those who neither take official places nor have uploaded."""
    uploads = _uploads(session, contest)
    terms = {
        entry.player_id: entry
        for entry in session.scalars(select(Entry).where(col(Entry.contest_id) == contest.id))
    }
    rows = []
    for person in everyone(session):
        if person.player is None:
            if person.student and not person.student.dropped:
                rows.append(Progress(person, "not_joined"))
        elif person.official or person.player.id in uploads:
            id_ = person.player.id
            rows.append(_progress(contest, person, uploads.get(id_), terms.get(id_)))
    return rows


_STATUSES: dict[str, Status] = {"accepted": "entered", "queued": "waiting", "rejected": "refused"}


def _progress(
    contest: Contest, person: Person, upload: UploadRow | None, terms: Entry | None
) -> Progress:
    extension, exclusion = (terms.extension, terms.exclusion) if terms else (None, None)
    status: Status = _STATUSES[upload.status] if upload else "nothing"
    deadline = deadline_for(contest, terms)
    late = bool(upload and deadline and upload.received_at > deadline)
    return Progress(person, "excluded" if exclusion else status, upload, late, extension, exclusion)


def _uploads(session: Session, contest: Contest) -> dict[int, UploadRow]:
    latest = (
        select(func.max(Submission.id))
        .where(col(Submission.contest_id) == contest.id, col(Submission.version).is_not(None))
        .group_by(col(Submission.player_id))
        .correlate(None)
    )
    columns = (getattr(Submission, name) for name in UploadRow.__slots__)
    query = select(col(Submission.player_id), *columns)
    return {
        row[0]: UploadRow(*row[1:])
        for ids in (latest, entry_ids(contest.id))
        for row in session.connection().execute(query.where(col(Submission.id).in_(ids)))
    }
