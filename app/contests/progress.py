"""How far each person has got in a contest, as the teacher sees it."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import select
from sqlmodel import Session, col, func

from app.contests.contest import deadline_for
from app.contests.entries import entry_ids, is_held
from app.contests.participation import counted_uploads, quota_of
from app.people.members import Teams
from app.people.overview import Person, PlayerRow, everyone
from app.people.sections import sections_by_entrant
from app.store.tables import Contest, Entry, Player, Submission, Team

Status = Literal[
    "entered", "waiting", "refused", "nothing", "not_joined", "excluded", "held", "too_late"
]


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
    team: PlayerRow | None = None
    uploads_left: int | None = None


_STATUSES: dict[str, Status] = {"accepted": "entered", "queued": "waiting", "rejected": "refused"}


def progress_in(session: Session, contest: Contest) -> list[Progress]:
    """Leaves out those who neither take official places nor have uploaded."""
    uploads, teams = _uploads(session, contest), Teams(session, contest.id)
    standing = set(session.scalars(entry_ids(contest.id)))
    held = standing.intersection(
        session.scalars(select(col(Submission.id)).where(is_held(contest)))
    )
    used = _uploads_used(session, contest) if contest.upload_quota else {}
    sections = sections_by_entrant(session) if contest.section_deadlines else {}
    here = select(Entry).where(col(Entry.contest_id) == contest.id)
    ruled, usual = (
        {each.player_id: each for each in session.scalars(here)},
        Entry(contest_id=contest.id, player_id=0),
    )
    named = select(Player).join(Team).where(col(Team.contest_id) == contest.id)
    names = {
        each.id: PlayerRow(each.id, each.nickname, each.hidden) for each in session.scalars(named)
    }

    def progress(person: Person, id_: int) -> Progress:
        upload, terms = uploads.get(id_), ruled.get(id_, usual)
        status: Status = _STATUSES[upload.status] if upload else "nothing"
        if upload and status == "entered" and (upload.id in held or upload.id not in standing):
            status = "held" if upload.id in held else "too_late"
        deadline = deadline_for(contest, terms, sections.get(id_, {None}))
        quota = quota_of(contest, terms)
        return Progress(
            person,
            "excluded" if terms.exclusion else status,
            upload,
            late=bool(upload and deadline and upload.received_at > deadline),
            extension=terms.extension,
            exclusion=terms.exclusion,
            team=names.get(id_),
            uploads_left=quota and max(0, quota - used.get(id_, 0)),
        )

    rows = []
    for person in everyone(session):
        player, student = person.player, person.student
        id_ = teams.entrant_id(player.id if player else None, student.id if student else None)
        if id_ and (person.official or id_ in uploads):
            rows.append(progress(person, id_))
        elif not player and student and not student.dropped:
            rows.append(Progress(person, "not_joined"))
    return rows


def _uploads_used(session: Session, contest: Contest) -> dict[int, int]:
    counts = select(col(Submission.player_id), func.count()).where(*counted_uploads(contest))
    return dict(session.connection().execute(counts.group_by("player_id")).all())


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
