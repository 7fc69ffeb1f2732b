"""Where one player stands in a contest, and their choice of which version is graded."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, func, select
from sqlmodel.sql.expression import SelectOfScalar

from app.clock import now
from app.contests.contest import check_open, deadline_for
from app.contests.entries import entry_of, terms_of
from app.errors import Conflict, Refusal
from app.people.admission import Admission, admission_of, is_official
from app.store.tables import Contest, Entry, Submission
from engine.text import N_


@dataclass(frozen=True)
class Participation:
    admission: Admission
    deadline: datetime | None
    """The player's own, which an extension may have moved."""
    closed: Refusal | None
    """Why the entry cannot be changed now."""
    opens_at: datetime | None
    """While that is still ahead."""
    uploads_left: int | None
    entry: Submission | None = None
    is_pinned: bool = False
    passed_over: Submission | None = None
    """The latest accepted version, if an older pin wins over it."""
    exclusion: str | None = None
    is_official: bool = True

    @property
    def may_upload(self) -> bool:
        return self.closed is None and self.uploads_left != 0


def participation_of(session: Session, contest: Contest, player_id: int | None) -> Participation:
    """Without a player, what a newcomer would meet."""
    admission, quota, moment = admission_of(session), contest.upload_quota, now()
    opens_at = contest.opens_at if contest.opens_at and moment < contest.opens_at else None
    if player_id is None:
        closed = why_closed(contest, None, moment)
        return Participation(admission, contest.deadline, closed, opens_at, quota)
    terms = terms_of(session, contest.id, player_id)
    entry = entry_of(session, contest.id, player_id)
    passed_over = None
    if entry and terms.pinned_id:
        newer = accepted_versions(contest.id, player_id).where(Submission.id > entry.id)
        passed_over = session.exec(newer.limit(1)).first()
    if quota is not None:
        quota = max(0, quota - uploads_used(session, contest.id, player_id))
    return Participation(
        admission,
        deadline_for(contest, terms),
        why_closed(contest, terms, moment),
        opens_at,
        uploads_left=quota,
        entry=entry,
        is_pinned=terms.pinned_id is not None,
        passed_over=passed_over,
        exclusion=terms.exclusion,
        is_official=is_official(session, player_id),
    )


def why_closed(contest: Contest, terms: Entry | None, moment: datetime) -> Refusal | None:
    try:
        check_open(contest, terms, moment)
    except Refusal as refusal:
        return refusal
    return None


def versions(contest_id: int, player_id: int) -> SelectOfScalar[Submission]:
    """A query for a player's uploads, newest first."""
    own = select(Submission).where(
        Submission.player_id == player_id,
        Submission.contest_id == contest_id,
        col(Submission.version).is_not(None),
    )
    return own.order_by(col(Submission.version).desc())


def accepted_versions(contest_id: int, player_id: int) -> SelectOfScalar[Submission]:
    return versions(contest_id, player_id).where(Submission.status == "accepted")


def pin(
    session: Session, contest: Contest, player_id: int, chosen: Submission | None, moment: datetime
) -> None:
    """Make one of the player's own versions their entry or, with None, follow the latest again."""
    terms = terms_of(session, contest.id, player_id)
    check_open(contest, terms, moment)
    if chosen and (chosen.version is None or chosen.status != "accepted"):
        raise Conflict("cannot_pin", N_("Only an accepted version can be pinned, and no trial."))
    terms.pinned_id = chosen.id if chosen else None
    session.add(terms)


def uploads_used(session: Session, contest_id: int, player_id: int) -> int:
    """What counts against a quota: a refused file does not."""
    counted = select(func.count(col(Submission.version))).where(
        Submission.player_id == player_id,
        Submission.contest_id == contest_id,
        Submission.status != "rejected",
    )
    return session.exec(counted).one()
