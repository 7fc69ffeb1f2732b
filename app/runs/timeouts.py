"""What the teacher decides for an entry that keeps running out of time."""

from typing import Any, Literal

from sqlmodel import Session, col, func, select

from app.actions import record
from app.errors import Conflict
from app.people.players import logged_name
from app.runs.entries import own_key
from app.runs.run import maps_of
from app.store.batches import pack, unpack
from app.store.map_sets import MapSet, copy_batches, store_batches
from app.store.tables import Contest, Player, Run, RunEntry, StoredBatch
from engine.failure import Failure
from engine.games import map_of
from engine.results import FAILED, BatchResult, Result, move_array
from engine.text import N_

MOST_IN_A_ROW = 10

Choice = Literal["play_on", "score_zero"]
Timeouts = dict[int, list[bool]]
"""By batch, whether each of its maps ran out of time."""


def not_waiting() -> Conflict:
    return Conflict("not_waiting", N_("This entry is not waiting for your choice."))


def timeouts_in(batch: BatchResult) -> list[bool]:
    return [bool(game.failure and game.failure.kind == "timeout") for game in batch.results]


def stored_timeouts(session: Session, maps: MapSet, keys: list[str]) -> dict[str, Timeouts]:
    number = {key: at for at, key in enumerate(maps.keys)}
    with_failures = select(StoredBatch).where(
        col(StoredBatch.maps_key).in_(maps.keys),
        col(StoredBatch.source_hash).in_(keys),
        func.instr(StoredBatch.totals, FAILED.to_bytes(8, "little", signed=True)) > 0,
    )
    found: dict[str, Timeouts] = {key: {} for key in keys}
    for row in session.exec(with_failures.execution_options(yield_per=100)):
        at = number[str(row.maps_key)]
        found[row.source_hash][at] = timeouts_in(unpack(maps.game, maps.batches[at], row))
    return found


def stopping_batch(timeouts: Timeouts, maps: MapSet) -> int | None:
    """The first that completes too many timeouts in a row, if any maps follow it.

    It goes by the order of the seeds, so that no grade depends on which judge was quicker.
    """
    in_a_row = 0
    for at in sorted(timeouts.keys() - {len(maps.batches) - 1}):
        in_a_row *= at - 1 in timeouts
        for is_timeout in timeouts[at]:
            if (in_a_row := (in_a_row + 1) * is_timeout) >= MOST_IN_A_ROW:
                return at
    return None


def zero_batches(run: Run, entry: RunEntry, last_played: int) -> list[dict[str, Any]]:
    """Rows for the batches after that one. Making their maps can take seconds."""
    maps, failure, rows = maps_of(run), Failure("not_played"), []
    for at in range(last_played + 1, len(maps.batches)):
        results = tuple(
            Result(map_.seed, map_.family, map_.ceiling, 0, move_array(), failure)
            for map_ in (map_of(maps.game, seed) for seed in maps.batches[at])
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
        maps = maps_of(run)
        copy_batches(session, maps.part(0, len(maps.batches) - len(zeros)), entry.results_key, key)
        if entry.earlier_key:
            copy_batches(session, maps, entry.earlier_key, key)
        store_batches(session, zeros)
    slug = session.get_one(Contest, run.contest_id).slug
    alike = select(RunEntry, Player).join(Player).where(RunEntry.run_id == run.id)
    for each, player in session.exec(alike.where(RunEntry.results_key == entry.results_key)).all():
        each.after_timeouts, each.results_key = choice, key
        record(session, f"entry_{choice}", contest=slug, run=run.id, player=logged_name(player))
