"""What the teacher decides for an entry that keeps running out of time."""

from typing import Any, Literal

from sqlmodel import Session, select

from app.actions import record
from app.errors import Conflict
from app.runs.entries import own_key
from app.runs.run import maps_of
from app.store.batches import pack
from app.store.map_sets import copy_batches, played, store_batches
from app.store.tables import Contest, Player, Run, RunEntry
from engine.failure import Failure
from engine.games import map_of
from engine.results import BatchResult, Result, move_array
from engine.text import N_

MOST_IN_A_ROW = 10

Choice = Literal["play_on", "score_zero"]


def not_waiting() -> Conflict:
    return Conflict("not_waiting", N_("This entry is not waiting for your choice."))


def zero_batches(session: Session, run: Run, entry: RunEntry) -> list[dict[str, Any]]:
    """Rows for the batches that it has not played. Making their maps can take seconds."""
    maps, failure = maps_of(run), Failure("not_played")
    done = played(session, maps, [entry.results_key])
    rows = []
    for at, seeds in enumerate(maps.batches):
        if (at, entry.results_key) not in done:
            results = tuple(
                Result(map_.seed, map_.family, map_.ceiling, 0, move_array(), failure)
                for map_ in (map_of(maps.game, seed) for seed in seeds)
            )
            rows.append(pack(maps.game, own_key(entry), BatchResult(results), maps.keys[at]))
    return rows


def choose(session: Session, entry_id: int, choice: Choice, zeros: list[dict[str, Any]]) -> None:
    """For every entry that has the same file. The zeros never reach another run's results."""
    entry = session.get_one(RunEntry, entry_id)
    run, key = session.get_one(Run, entry.run_id), entry.results_key
    if run.status != "running" or entry.after_timeouts:
        raise not_waiting()
    if choice == "score_zero":
        key = own_key(entry)
        for kept in filter(None, (entry.results_key, entry.earlier_key)):
            copy_batches(session, maps_of(run), kept, key)
        store_batches(session, zeros)
    slug = session.get_one(Contest, run.contest_id).slug
    alike = select(RunEntry, Player.nickname).join(Player).where(RunEntry.run_id == run.id)
    for each, nickname in session.exec(
        alike.where(RunEntry.results_key == entry.results_key)
    ).all():
        each.after_timeouts, each.results_key = choice, key
        record(session, f"entry_{choice}", contest=slug, run=run.id, player=nickname)
