"""How long a run would take, how far it has come, and what holds it up."""

import heapq
import time
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from sqlmodel import Session, col, func, select

from app.contests.contest import public_maps
from app.contests.entries import unjudged
from app.runs.entries import entries_of, planned_entries
from app.runs.pace import Playing, SourceProgress
from app.runs.run import maps_of
from app.store.map_sets import batches_played, mean_share
from app.store.tables import Contest, Player, Run, RunEntry, StoredBatch, Submission
from engine.seeds import BATCH_SIZE, PUBLIC_SEEDS

SLOWEST_NAMED = 5

# What a batch costs beyond the time that its strategy is charged: the fork, the referee, storing.
BATCH_SECONDS = 0.005
MOVE_SECONDS = 0.7e-6


@dataclass(frozen=True)
class SlowEntry:
    nickname: str
    seconds: float


@dataclass(frozen=True)
class FinishedEntry:
    nickname: str
    mean_share: float


@dataclass(frozen=True)
class WaitingEntry:
    """It has run out of time on many maps in a row, and waits for the teacher's choice."""

    id: int
    nicknames: list[str]
    """Entries with the same file share one choice."""
    maps_left: int


@dataclass(frozen=True)
class Progress:
    progress: float = 0
    seconds_left: float | None = None
    slowest: list[SlowEntry] = field(default_factory=list)
    finished: list[FinishedEntry] = field(default_factory=list)
    waiting: list[WaitingEntry] = field(default_factory=list)
    holes: int = 0
    """Batches that are held after repeated judge faults."""
    uploads_waiting: int = 0
    uploads_held: int = 0
    """Those of the awaited uploads that are held after repeated judge faults."""


def progress_of(
    session: Session, run: Run, playing: Playing | None, judges: int, held_uploads: Collection[int]
) -> Progress:
    if run.status == "done":
        return Progress(1)
    if run.status == "queued":
        held = select(func.count()).where(
            col(Submission.id).in_(held_uploads),
            Submission.contest_id == run.contest_id,
            Submission.id <= run.last_upload_id,
        )
        waiting = unjudged(session, run.contest_id, run.last_upload_id)
        return Progress(uploads_waiting=waiting, uploads_held=session.exec(held).one())
    if playing is None or run.status != "running":
        return Progress()
    authors = select(RunEntry.id, Player.nickname, RunEntry.results_key).join(Player)
    entries = [
        (id_, nickname, playing.sources.get(key) or _scored_zero(session, run, key))
        for id_, nickname, key in session.exec(authors.where(RunEntry.run_id == run.id)).all()
    ]
    slow = (SlowEntry(name, each.seconds + each.running_seconds) for _, name, each in entries)
    finished = (
        FinishedEntry(name, each.mean_share)
        for _, name, each in entries
        if each.mean_share is not None
    )
    undecided: dict[int, WaitingEntry] = {}
    for id_, name, each in entries:
        if each.waits_after is not None:
            left = run.maps - BATCH_SIZE * (each.waits_after + 1)
            undecided.setdefault(id(each), WaitingEntry(id_, [], left)).nicknames.append(name)
    return Progress(
        progress=playing.share_done,
        seconds_left=playing.seconds_left(
            judges, _public_seconds(session, run, entries_of(session, run)), run.seconds_per_map
        ),
        slowest=heapq.nlargest(SLOWEST_NAMED, slow, lambda entry: entry.seconds),
        finished=sorted(finished, key=lambda entry: -entry.mean_share),
        waiting=list(undecided.values()),
        holes=playing.batches_held,
    )


def _scored_zero(session: Session, run: Run, key: str) -> SourceProgress:
    """The teacher's choice filed its results under a new key, which the judges never had."""
    maps = maps_of(run)
    count, each = batches_played(session, maps, [key]).get(key, (0, 0.0))
    return SourceProgress(0, count * each, mean_share=mean_share(session, maps, key))


@dataclass(frozen=True)
class Estimate:
    entries: int
    maps: int
    blocks: int
    """Batches, under the name that the API has for them."""
    reused_blocks: int
    seconds: float | None
    """None while no judge plays official runs."""


def estimate(session: Session, run: Run, judges: int, under_way: Iterable[Playing]) -> Estimate:
    """From each entry's time on these maps so far or, before it has any, on the public ones."""
    entries, maps = planned_entries(session, run), maps_of(run)
    batches, keys = len(maps.batches), {entry.results_key for entry in entries}
    done, on_public = (
        batches_played(session, maps, list(keys)),
        _public_seconds(session, run, entries),
    )
    overhead = BATCH_SECONDS + MOVE_SECONDS * BATCH_SIZE * run.game.decisions
    sources = [playing.sources for playing in under_way]
    seconds = _seconds_for_a_map(run) * run.maps
    for key in keys:
        count, each = done.get(key, (0, on_public[key]))
        each = max([each, *(live[key].seconds_a_batch for live in sources if key in live)])
        seconds += (batches - count) * (each + overhead)
    reused = sum(count for count, _ in done.values())
    return Estimate(
        entries=sum(entry.house_name is None for entry in entries),
        maps=run.maps,
        blocks=batches * len(keys),
        reused_blocks=reused,
        seconds=seconds * (reused < batches * len(keys)) / judges if judges else None,
    )


def _public_seconds(session: Session, run: Run, entries: list[RunEntry]) -> dict[str, float]:
    verdicts = (
        select(StoredBatch.source_hash, StoredBatch.seconds)
        .join(Submission)
        .where(col(Submission.id).in_([entry.submission_id for entry in entries]))
    )
    house = [entry.source_hash for entry in entries if entry.house_name]
    rows = batches_played(session, public_maps(session.get_one(Contest, run.contest_id)), house)
    found = {hash_: each for hash_, (_, each) in rows.items()} | dict(session.exec(verdicts).all())
    return {entry.results_key: found.get(entry.source_hash, 0.0) for entry in entries}


def _seconds_for_a_map(run: Run) -> float:
    """At a game's largest parameters, making its maps can be most of the work."""
    game, seeds, start = run.game, PUBLIC_SEEDS[:5], time.thread_time()
    for seed in seeds:
        game.make_map(seed)
    return (time.thread_time() - start) / len(seeds)
