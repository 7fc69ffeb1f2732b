"""An official run from the fixing of its entries to its result."""

from collections.abc import Callable

import numpy as np
from sqlmodel import Session, col, select, update

from app.actions import record
from app.clock import now
from app.errors import Conflict, NotFound
from app.runs.reopening import due_entries
from app.store.map_sets import MapSet, Totals, load_totals
from app.store.sources import house_hash
from app.store.tables import Contest, Run, RunEntry
from engine import scoring
from engine.audit import lines
from engine.results import FAILED
from engine.seeds import derive_seeds
from engine.text import N_

MOST_MAPS = lines.MOST_MAPS
ACTIVE = ("queued", "running")


def find_run(session: Session, id_: int) -> Run:
    if run := session.get(Run, id_):
        return run
    raise NotFound("no_run", N_("There is no such run."))


def finished_run(session: Session, id_: int) -> Run:
    if (run := find_run(session, id_)).status != "done":
        raise Conflict("run_not_done", N_("This run has not finished."))
    return run


def runs_of(session: Session, contest_id: int) -> list[Run]:
    """Newest first."""
    runs = select(Run).where(Run.contest_id == contest_id)
    return list(session.exec(runs.order_by(col(Run.id).desc())))


def maps_of(run: Run) -> MapSet:
    seeds = derive_seeds(run.secret, run.maps) if run.secret else tuple(run.listed_seeds or ())
    return MapSet(run.game, seeds, run.seconds_per_map, run.rules_version)


def entries_of(session: Session, run: Run) -> list[RunEntry]:
    """Students, best first once they have ranks, and then the house, from its baseline on."""
    order = (col(RunEntry.house_name).is_not(None), col(RunEntry.rank), col(RunEntry.id))
    return list(session.exec(select(RunEntry).where(RunEntry.run_id == run.id).order_by(*order)))


def totals_of(session: Session, maps: MapSet, entries: list[RunEntry]) -> Totals:
    """Of a run whose blocks have all been played."""
    found = load_totals(session, maps, [entry.source_hash for entry in entries])
    assert found, "a run cannot finish with blocks missing"
    return found


def fix_entries(session: Session, run: Run) -> None:
    """Start the run, once every upload received before its request has a verdict."""
    session.add_all(
        RunEntry(
            run_id=run.id,
            source_hash=submission.source_hash,
            player_id=submission.player_id,
            submission_id=submission.id,
        )
        for submission in due_entries(session, run, run.created_at)
    )
    session.add_all(
        RunEntry(run_id=run.id, source_hash=house_hash(run.game, name), house_name=name)
        for name in dict.fromkeys((run.game.baseline, *run.game.references))
    )
    run.status, run.started_at = "running", now()


def cancel(session: Session, run: Run) -> None:
    """The blocks that it has played are kept."""
    if run.status == "done":
        raise Conflict("run_done", N_("This run has already finished."))
    if run.status in ACTIVE:
        run.status = "cancelled"
        slug = session.get_one(Contest, run.contest_id).slug
        record(session, "run_cancelled", contest=slug, run=run.id)


def resume(session: Session, run: Run) -> None:
    """Go on with the entries that it had, or would have had, when it was requested."""
    if run.status == "cancelled":
        run.status = "running" if run.started_at else "queued"
        slug = session.get_one(Contest, run.contest_id).slug
        record(session, "run_resumed", contest=slug, run=run.id)


def rank_run(session: Session, id_: int) -> Callable[[Session], None]:
    """Rank the entries, now that every block has a result. What it returns stores the ranks."""
    run = session.get_one(Run, id_)
    entries = entries_of(session, run)
    found = totals_of(session, maps_of(run), entries)
    students = sum(entry.house_name is None for entry in entries)
    figures = ("rank", "points", "firsts", "seconds", "thirds", "mean_share", "failures")
    rows = [
        {"id": entries[row.entrant].id} | {name: getattr(row, name) for name in figures}
        for row in scoring.standings(found.totals[:students], found.ceilings)
    ]
    rows += [
        {
            "id": entry.id,
            "mean_share": float(scoring.shares(totals, found.ceilings).mean()),
            "failures": int(np.count_nonzero(totals == FAILED)),
        }
        for entry, totals in zip(entries[students:], found.totals[students:], strict=True)
    ]

    def store(writer: Session) -> None:
        current = writer.get(Run, id_)
        if current and current.status == "running":
            writer.exec(update(RunEntry), params=rows)
            current.status, current.finished_at = "done", now()

    return store
