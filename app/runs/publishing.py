"""Making a run the official result, and taking that back."""

from sqlmodel import Session, col, select

from app.actions import record
from app.clock import now
from app.errors import NotFound
from app.runs.fairness import check_publishable
from app.runs.reopening import predates_reopening, publications_of
from app.store.tables import Contest, Publication, Run
from engine.text import N_


def current_publication(session: Session, contest_id: int) -> Publication | None:
    revisions = select(Publication).where(Publication.contest_id == contest_id)
    latest = session.exec(revisions.order_by(col(Publication.revision).desc())).first()
    return latest if latest and latest.withdrawn_at is None else None


def public_revision(session: Session, contest_id: int, number: int | None = None) -> Publication:
    """The current revision, or an earlier one that it replaced, unless that was withdrawn."""
    current = current_publication(session, contest_id)
    if current and number is None:
        return current
    for publication, _ in publications_of(session, contest_id) if current else ():
        if publication.revision == number and publication.withdrawn_at is None:
            return publication
    raise NotFound("not_published", N_("The official result has not been published."))


def published_run(session: Session, contest_id: int) -> Run:
    """With `public_revision`, the only way that a student's route may reach a run."""
    return session.get_one(Run, public_revision(session, contest_id).run_id)


def publish(session: Session, run: Run, reason: str) -> Publication:
    """Make a finished run the next revision. Publishing the current one again changes nothing."""
    contest = session.get_one(Contest, run.contest_id)
    current = current_publication(session, contest.id)
    if current and current.run_id == run.id:
        return current
    check_publishable(session, run)
    revision = len(publications_of(session, contest.id)) + 1
    publication = Publication(
        contest_id=contest.id, run_id=run.id, revision=revision, reason=reason
    )
    if not predates_reopening(run, contest):
        contest.closed_at = contest.closed_at or now()
    session.add(publication)
    record(session, "published", contest=contest.slug, run=run.id, revision=revision, reason=reason)
    return publication


def withdraw(session: Session, contest: Contest) -> None:
    """Hide the result. The contest stays closed, since its seeds have been seen."""
    current = public_revision(session, contest.id)
    for publication, run in publications_of(session, contest.id):
        if run.id == current.run_id:
            publication.withdrawn_at = publication.withdrawn_at or now()
    record(session, "withdrawn", contest=contest.slug, revision=current.revision)


def open_sources(session: Session, contest: Contest, wanted: bool) -> None:
    """Whether the audit files hold every entry's file."""
    if wanted:
        public_revision(session, contest.id)
    if wanted != contest.sources_open:
        contest.sources_open = wanted
        record(session, "sources_opened" if wanted else "sources_closed", contest=contest.slug)
