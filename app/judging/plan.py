"""Reads from the database which background work is wanted now."""

import sys
from collections.abc import Callable, Iterator
from functools import partial

from sqlmodel import Session, col, select, update

from app.contests.contest import current_contests, practice_maps, public_maps
from app.contests.entries import entry_ids
from app.judging.backlog import Batch, BatchName
from app.runs.entries import entries_of
from app.runs.lifecycle import rank_run
from app.runs.run import maps_of
from app.store.map_sets import MapSet, mean_share
from app.store.sources import house_hash
from app.store.tables import Contest, Run, Submission

FIRST = 0
LAST = sys.maxsize
PRACTISING_AT_ONCE = 64

Wish = tuple[BatchName, Callable[[], Batch]]


def wanted(session: Session) -> Iterator[Wish]:
    """Names, each with the way to build its batch, since most of them are under way already."""
    for run in session.exec(select(Run).where(Run.status == "running")):
        name = BatchName("run", run.id)
        yield name, partial(_run_batch, session, name, run)
    for contest in current_contests(session):
        # The rules are in the names, so that a contest whose game was edited gets new rows.
        rules = (contest.id, contest.game, contest.seconds_per_map)
        name = BatchName("house", rules)
        yield name, partial(_house_batch, name, FIRST, contest, public_maps)
        name = BatchName("practice", rules)
        yield name, partial(_house_batch, name, LAST, contest, practice_maps)
        unpractised = select(Submission).where(
            col(Submission.id).in_(entry_ids(contest.id)), col(Submission.practice_share).is_(None)
        )
        for entry in session.exec(
            unpractised.order_by(col(Submission.id)).limit(PRACTISING_AT_ONCE)
        ):
            name = BatchName("practice", entry.id)
            yield name, partial(_practice_batch, name, contest, entry)


def _run_batch(session: Session, name: BatchName, run: Run) -> Batch:
    hashes = list(dict.fromkeys(entry.source_hash for entry in entries_of(session, run)))
    return Batch(name, run.id, maps_of(run), hashes, partial(rank_run, id_=run.id))


def _house_batch(
    name: BatchName, priority: int, contest: Contest, maps_for: Callable[[Contest], MapSet]
) -> Batch:
    hashes = [house_hash(contest.game, each) for each in contest.game.references]
    return Batch(name, priority, maps_for(contest), hashes)


def _practice_batch(name: BatchName, contest: Contest, entry: Submission) -> Batch:
    maps, id_, hash_ = practice_maps(contest), entry.id, entry.source_hash

    def conclude(session: Session) -> Callable[[Session], object]:
        share = mean_share(session, maps, hash_)
        practised = update(Submission).where(col(Submission.id) == id_)
        return lambda writer: writer.exec(practised.values(practice_share=share))

    return Batch(name, LAST, maps, [hash_], conclude)
