"""What the staff may rule for one player in one contest: more time or uploads, or an exclusion.

For a member of a team, it holds for the whole team.
"""

from datetime import datetime

from sqlmodel import Session

from app.actions import record
from app.clock import in_zone, now
from app.contests.contest import why_closed
from app.contests.entries import terms_of
from app.contests.local_times import read_time
from app.contests.participation import deadline_of
from app.errors import Conflict
from app.people.members import entrant_id
from app.people.players import logged_name
from app.store.tables import Contest, Entry, Player
from engine.text import N_, BadInput


def entrant_terms(session: Session, contest: Contest, player_id: int) -> Entry:
    return terms_of(session, contest.id, entrant_id(session, contest, player_id))


def extend(session: Session, contest: Contest, terms: Entry, typed: datetime) -> datetime:
    _check_not_over(contest)
    if (deadline := deadline_of(session, contest, terms, extended=False)) is None:
        raise Conflict("no_deadline", N_("This contest has no deadline to extend."))
    until = read_time(typed, contest.time_zone, stored=terms.extension)
    shown = in_zone(until, contest.time_zone)
    if until <= deadline:
        raise BadInput(
            "bad_time",
            N_("An extension must end after the deadline, which is %(time)s."),
            time=in_zone(deadline, contest.time_zone),
        )
    if until <= now():
        raise BadInput("bad_time", N_("%(time)s has passed. Pick a later time."), time=shown)
    if until != terms.extension:
        terms.extension = until
        _save(session, "extension_given", contest, terms, until=shown)
    return until


def end_extension(session: Session, contest: Contest, terms: Entry) -> None:
    """Uploads that it let in stay: each was on time when it was received."""
    if terms.extension:
        terms.extension = None
        _save(session, "extension_removed", contest, terms)


def grant_uploads(session: Session, contest: Contest, terms: Entry, extra: int) -> None:
    """`extra` is the whole number beyond the quota, so sending it twice grants it once."""
    _check_not_over(contest)
    if contest.upload_quota is None:
        raise Conflict("no_quota", N_("This contest has no limit on uploads."))
    if extra != terms.extra_uploads:
        terms.extra_uploads = extra
        _save(session, "uploads_granted", contest, terms, extra=str(extra))


def exclude(session: Session, contest: Contest, terms: Entry, reason: str) -> None:
    """Off the board, and out of runs started from now on. The uploads are kept."""
    if not (reason := " ".join(reason.split())):
        raise BadInput("no_reason", N_("Give a reason for the exclusion."))
    terms.exclusion = reason
    _save(session, "entry_excluded", contest, terms, reason=reason)


def readmit(session: Session, contest: Contest, terms: Entry) -> None:
    if terms.exclusion:
        terms.exclusion = None
        _save(session, "entry_readmitted", contest, terms)


def _check_not_over(contest: Contest) -> None:
    if (closed := why_closed(contest, None, now())) and closed.code != "not_open":
        raise Conflict(closed.code, closed.template)


def _save(session: Session, kind: str, contest: Contest, terms: Entry, **details: str) -> None:
    session.add(terms)
    player = logged_name(session.get_one(Player, terms.player_id))
    record(session, kind, contest=contest.slug, player=player, **details)
