"""Which contest the front page and `nodefarm submit` lead to."""

from datetime import datetime

from sqlmodel import Session, col, select

from app.clock import now
from app.contests.contest import MAIN, deadlines_of, last_deadline, why_closed
from app.contests.editing import has_files
from app.contests.entry_terms import entrant_terms
from app.contests.participation import deadline_of
from app.errors import Refusal
from app.store.tables import Contest
from engine.games import make_game

_SIGNS_OF_USE = ("title", "instructions", "opens_at", "upload_quota", "is_current", "closed_at")


def has_stepped_aside(session: Session, contest: Contest) -> bool:
    """Whether it is the ready-made contest, which nobody has used, and the teacher has another."""
    if contest.slug != MAIN or any(getattr(contest, name) for name in _SIGNS_OF_USE):
        return False
    another = session.exec(select(Contest.id).where(Contest.slug != MAIN).limit(1)).first()
    is_edited = deadlines_of(contest) or contest.team_size > 1 or contest.game != make_game()
    return bool(another) and not is_edited and not has_files(session, contest)


def listed_contests(session: Session) -> list[Contest]:
    """Those that students see, with the archived ones last."""
    contests = session.exec(select(Contest).order_by(col(Contest.archived), col(Contest.id))).all()
    return [each for each in contests if not has_stepped_aside(session, each)]


def deadline_to(session: Session, contest: Contest, player_id: int | None) -> datetime | None:
    if player_id and deadlines_of(contest):
        return deadline_of(session, contest, entrant_terms(session, contest, player_id))
    return last_deadline(contest)


def closed_to(session: Session, contest: Contest, player_id: int | None) -> Refusal | None:
    return why_closed(contest, None, now()) or why_closed(
        contest, deadline_to(session, contest, player_id), now()
    )


def open_contests(session: Session, player_id: int | None) -> list[Contest]:
    return [each for each in listed_contests(session) if not closed_to(session, each, player_id)]


def front_contests(session: Session, player_id: int | None) -> list[Contest]:
    """One is where work goes. Between several, the player must choose.

    The teacher's mark decides only among equals, so a forgotten one hides no open contest.
    """
    contests = open_contests(session, player_id) or [
        each for each in listed_contests(session) if not each.archived
    ]
    return [each for each in contests if each.is_current] or contests
