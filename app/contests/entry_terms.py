"""What the teacher may rule for one player in one contest: an extension, or an exclusion."""

from datetime import datetime

from sqlmodel import Session

from app.actions import record
from app.clock import in_zone
from app.contests.entries import terms_of
from app.contests.local_times import read_time
from app.errors import Conflict
from app.people.players import logged_name
from app.store.tables import Contest, Player
from engine.text import N_, BadInput


def extend(session: Session, contest: Contest, player: Player, typed: datetime) -> datetime:
    if contest.closed_at:
        raise Conflict("closed", N_("This contest is closed: its results have been published."))
    if contest.deadline is None:
        raise Conflict("no_deadline", N_("This contest has no deadline to extend."))
    terms = terms_of(session, contest.id, player.id)
    until = read_time(typed, contest.time_zone, stored=terms.extension)
    if until <= contest.deadline:
        raise BadInput(
            "bad_time",
            N_("An extension must end after the deadline, which is %(time)s."),
            time=in_zone(contest.deadline, contest.time_zone),
        )
    if until != terms.extension:
        terms.extension = until
        session.add(terms)
        _log(session, "extension_given", contest, player, until=in_zone(until, contest.time_zone))
    return until


def end_extension(session: Session, contest: Contest, player: Player) -> None:
    """Uploads that it let in stay: each was on time when it was received."""
    terms = terms_of(session, contest.id, player.id)
    if terms.extension:
        terms.extension = None
        _log(session, "extension_removed", contest, player)


def exclude(session: Session, contest: Contest, player: Player, reason: str) -> None:
    """Off the board, and out of runs started from now on. The uploads are kept."""
    if not (reason := " ".join(reason.split())):
        raise BadInput("no_reason", N_("Give a reason for the exclusion."))
    terms = terms_of(session, contest.id, player.id)
    terms.exclusion = reason
    session.add(terms)
    _log(session, "entry_excluded", contest, player, reason=reason)


def readmit(session: Session, contest: Contest, player: Player) -> None:
    terms = terms_of(session, contest.id, player.id)
    if terms.exclusion:
        terms.exclusion = None
        _log(session, "entry_readmitted", contest, player)


def _log(session: Session, kind: str, contest: Contest, player: Player, **details: str) -> None:
    record(session, kind, contest=contest.slug, player=logged_name(player), **details)
