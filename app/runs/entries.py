"""Choosing a run's entries, and reading them back with their totals."""

from sqlmodel import Session, col, select

from app.clock import now
from app.contests.entries import entries_at
from app.runs.run import predates_reopening, promise_of, publications_of
from app.store.map_sets import MapSet, Totals, load_totals
from app.store.sources import house_hash
from app.store.tables import Contest, Run, RunEntry, Submission


def due_entries(session: Session, run: Run, cut_off: int) -> list[Submission]:
    """The entries that a run like this one would have if it were requested after that upload."""
    contest = session.get_one(Contest, run.contest_id)
    if not predates_reopening(run, contest):
        return entries_at(session, contest.id, cut_off)
    earlier = [
        publication
        for publication, published in publications_of(session, contest.id)
        if promise_of(published).secret == promise_of(run).secret
    ]
    at_closing = entries_at(session, contest.id, earlier[0].last_upload_id)
    # Players have known those seeds since then, so neither uploads nor pins may move an entry.
    graded = select(Submission).join(RunEntry).where(RunEntry.run_id == earlier[-1].run_id)
    kept = {submission.player_id: submission for submission in session.exec(graded)}
    return [kept.get(each.player_id, each) for each in at_closing]


def fix_entries(session: Session, run: Run) -> None:
    """Start the run, once every upload received before its request has a verdict."""
    session.add_all(
        RunEntry(
            run_id=run.id,
            source_hash=submission.source_hash,
            player_id=submission.player_id,
            submission_id=submission.id,
        )
        for submission in due_entries(session, run, run.last_upload_id)
    )
    session.add_all(
        RunEntry(run_id=run.id, source_hash=house_hash(run.game, name), house_name=name)
        for name in dict.fromkeys((run.game.baseline, *run.game.references))
    )
    run.status, run.started_at = "running", now()


def entries_of(session: Session, run: Run) -> list[RunEntry]:
    """Students, best first once they have ranks, and then the house, from its baseline on."""
    order = (col(RunEntry.house_name).is_not(None), col(RunEntry.rank), col(RunEntry.id))
    return list(session.exec(select(RunEntry).where(RunEntry.run_id == run.id).order_by(*order)))


def totals_of(session: Session, maps: MapSet, entries: list[RunEntry]) -> Totals:
    """Of a run whose batches have all been played."""
    found = load_totals(session, maps, [entry.source_hash for entry in entries])
    assert found, "a run cannot finish with batches missing"
    return found
