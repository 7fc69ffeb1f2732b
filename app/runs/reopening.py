"""Reopening a contest, and which entries belong in a run from before or after that."""

from datetime import datetime

from sqlmodel import Session, col, select

from app.actions import record
from app.contests.contest import commitment_of
from app.contests.entries import entries_at
from app.errors import Conflict
from app.runs.commitment import promise_of
from app.store.tables import Contest, Publication, Run, RunEntry, Submission
from app.tokens import new_token
from engine import RULES_VERSION
from engine.text import N_


def reopen(session: Session, contest: Contest) -> None:
    """Take uploads again, under a new secret. A published result stays until it is replaced."""
    if contest.closed_at is None:
        raise Conflict("not_closed", N_("This contest has not been closed by publishing."))
    contest.closed_at, contest.hidden_secret, contest.sources_open = None, new_token(), False
    contest.rules_version = RULES_VERSION
    record(session, "reopened", contest=contest.slug, commitment=commitment_of(contest))


def predates_reopening(run: Run, contest: Contest) -> bool:
    """Whether it was played under an earlier commitment, as a late correction also is."""
    return promise_of(run).secret != contest.hidden_secret


def publications_of(session: Session, contest_id: int) -> list[tuple[Publication, Run]]:
    """Oldest first, the withdrawn ones too."""
    rows = select(Publication, Run).join(Run).where(Publication.contest_id == contest_id)
    return list(session.exec(rows.order_by(col(Publication.revision))))


def due_entries(session: Session, run: Run, moment: datetime) -> list[Submission]:
    """The entries that a run like this one would have if it were requested at that moment."""
    contest = session.get_one(Contest, run.contest_id)
    if not predates_reopening(run, contest):
        return entries_at(session, contest.id, moment)
    earlier = [
        publication
        for publication, published in publications_of(session, contest.id)
        if promise_of(published).secret == promise_of(run).secret
    ]
    closed_at = earlier[0].published_at
    # Players have known those seeds since then, so neither uploads nor pins may move an entry.
    graded = select(Submission).join(RunEntry).where(RunEntry.run_id == earlier[-1].run_id)
    kept = {submission.player_id: submission for submission in session.exec(graded)}
    return [kept.get(each.player_id, each) for each in entries_at(session, contest.id, closed_at)]
