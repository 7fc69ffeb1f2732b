"""An official run from request to result."""

import platform
from collections.abc import Sequence
from functools import cache
from importlib.metadata import version

import numpy as np
from sqlmodel import Session, col, select

from app.clock import now
from app.entries import entries_at
from app.errors import NotFound
from app.store.map_sets import MapSet, load_totals
from app.store.sources import house_hash
from app.store.tables import Contest, Run, RunEntry
from engine import RULES_VERSION, scoring
from engine.results import FAILED
from engine.seeds import check_seeds, derive_seeds
from engine.text import N_

MOST_MAPS = 10_000
ACTIVE = ("queued", "running")


@cache
def this_platform() -> dict[str, str]:
    """What a strategy's moves may depend on, besides its file and the map."""
    return {
        "python": platform.python_version(),
        "numpy": version("numpy"),
        "scipy": version("scipy"),
        "machine": f"{platform.system()} {platform.machine()}",
    }


def request_run(
    session: Session, contest: Contest, maps: int | None, seeds: Sequence[str] | None
) -> Run:
    listed = None if seeds is None else list(check_seeds(seeds, MOST_MAPS))
    run = Run(
        contest_id=contest.id,
        game_name=contest.game_name,
        parameters=contest.game.parameters,
        seconds_per_map=contest.seconds_per_map,
        rules_version=RULES_VERSION,
        platform=this_platform(),
        maps=len(listed) if listed else maps or contest.hidden_maps,
        secret=None if listed else contest.hidden_secret,
        listed_seeds=listed,
    )
    session.add(run)
    session.flush()
    return run


def find_run(session: Session, id_: int) -> Run:
    if run := session.get(Run, id_):
        return run
    raise NotFound("no_run", N_("There is no such run."))


def maps_of(run: Run) -> MapSet:
    seeds = derive_seeds(run.secret, run.maps) if run.secret else tuple(run.listed_seeds or ())
    return MapSet(run.game, seeds, run.seconds_per_map, run.rules_version)


def entries_of(session: Session, run: Run) -> list[RunEntry]:
    """Students and house alike, in the order in which they were fixed."""
    return list(
        session.exec(select(RunEntry).where(RunEntry.run_id == run.id).order_by(col(RunEntry.id)))
    )


def fix_entries(session: Session, run: Run) -> None:
    """Start the run, once every upload received before its request has a verdict."""
    session.add_all(
        RunEntry(
            run_id=run.id,
            source_hash=submission.source_hash,
            player_id=submission.player_id,
            submission_id=submission.id,
        )
        for submission in entries_at(session, run.contest_id, run.created_at)
    )
    session.add_all(
        RunEntry(run_id=run.id, source_hash=house_hash(run.game, name), house_name=name)
        for name in run.game.references
    )
    run.status, run.started_at = "running", now()


def finish_run(session: Session, id_: int) -> None:
    """Rank the entries, now that every block has a result."""
    run = session.get_one(Run, id_)
    if run.status != "running":
        return
    entries = sorted(entries_of(session, run), key=lambda entry: entry.house_name is not None)
    found = load_totals(session, maps_of(run), [entry.source_hash for entry in entries])
    assert found, "a run cannot finish with blocks missing"
    students = sum(entry.house_name is None for entry in entries)
    for standing in scoring.standings(found.totals[:students], found.ceilings):
        entry = entries[standing.entrant]
        entry.rank, entry.points = standing.rank, standing.points
        entry.firsts, entry.seconds = standing.firsts, standing.seconds
        entry.thirds = standing.thirds
        entry.mean_share, entry.failures = standing.mean_share, standing.failures
    for entry, totals in zip(entries[students:], found.totals[students:], strict=True):
        entry.mean_share = float(scoring.shares(totals, found.ceilings).mean())
        entry.failures = int(np.count_nonzero(totals == FAILED))
    run.status, run.finished_at = "done", now()
