"""Making a run the official result."""

from sqlmodel import Session, col, func, select

from app.clock import now
from app.errors import Conflict, NotFound
from app.store.tables import Contest, Publication, Run
from engine.text import N_


def current_publication(session: Session, contest_id: int) -> Publication | None:
    revisions = select(Publication).where(Publication.contest_id == contest_id)
    latest = session.exec(revisions.order_by(col(Publication.revision).desc())).first()
    return latest if latest and latest.withdrawn_at is None else None


def published_run(session: Session, contest_id: int) -> Run:
    """The only way that a student's route may reach a run."""
    if publication := current_publication(session, contest_id):
        return session.get_one(Run, publication.run_id)
    raise NotFound("not_published", N_("The official result has not been published."))


def publish(session: Session, run: Run) -> Publication:
    if run.status != "done":
        raise Conflict("run_not_done", N_("Only a finished run can be published."))
    contest = session.get_one(Contest, run.contest_id)
    current = current_publication(session, contest.id)
    if current and current.run_id == run.id:
        return current
    earlier = session.exec(select(func.count()).where(Publication.contest_id == contest.id)).one()
    publication = Publication(contest_id=contest.id, run_id=run.id, revision=earlier + 1)
    contest.closed_at = contest.closed_at or now()
    session.add(publication)
    return publication
