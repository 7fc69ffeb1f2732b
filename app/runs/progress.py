"""How long a run would take, how far it has come, and what holds it up."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlmodel import Session, col, func, select

from app.contests.entries import unjudged
from app.runs.entries import due_entries
from app.runs.run import maps_of
from app.store.map_sets import batches_played
from app.store.sources import house_hash
from app.store.tables import Player, Run, RunEntry, StoredBatch, Submission

SLOWEST_NAMED = 5

# What a batch costs beyond the time that its strategy is charged: the fork, the maps, the storing.
OVERHEAD_SECONDS = 0.01
HOUSE_SECONDS = 0.05


@dataclass(frozen=True)
class SlowEntry:
    nickname: str
    seconds: float


@dataclass(frozen=True)
class Progress:
    progress: float = 0
    seconds_left: float | None = None
    slowest: list[SlowEntry] = field(default_factory=list)
    holes: int = 0
    """Batches that are held after repeated judge faults."""
    uploads_waiting: int = 0
    uploads_held: int = 0
    """Those of the awaited uploads that are held after repeated judge faults."""


@dataclass
class SourceProgress:
    left: int
    played: int = 0
    seconds: float = 0.0
    """What it was charged for the batches that it has played since `Playing.elapsed` began."""
    running_seconds: float = 0.0


@dataclass(frozen=True)
class Playing:
    """What only the judges know of a run that they are playing."""

    share_done: float
    batches_held: int
    elapsed: float
    sources: dict[str, SourceProgress]

    def seconds_left(self, judges: int) -> float | None:
        """Each source goes on as it began. The time that none was charged is spread evenly."""
        sources = self.sources.values()
        if not judges or not (played := sum(each.played for each in sources)):
            return None
        finished = sum(each.seconds for each in sources)
        charged = finished + sum(each.running_seconds for each in sources)
        at_once = max(judges, charged / self.elapsed)
        overhead = (at_once * self.elapsed - charged) / played

        def work_left(source: SourceProgress) -> float:
            usual = source.seconds / source.played if source.played else finished / played
            each = max(usual, source.running_seconds / judges) + overhead
            return max(0, source.left * each - source.running_seconds)

        return sum(map(work_left, sources)) / at_once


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
    return Progress(
        progress=playing.share_done,
        seconds_left=playing.seconds_left(judges),
        slowest=_slowest(session, run, playing),
        holes=playing.batches_held,
    )


def _slowest(session: Session, run: Run, playing: Playing) -> list[SlowEntry]:
    charged = {
        hash_: each.seconds + each.running_seconds for hash_, each in playing.sources.items()
    }
    # The house may be among the slowest sources, and is not named.
    hashes = heapq.nlargest(SLOWEST_NAMED + len(run.game.references), charged, charged.__getitem__)
    authors = (
        select(Player.nickname, RunEntry.source_hash)
        .join(RunEntry)
        .where(RunEntry.run_id == run.id, col(RunEntry.source_hash).in_(hashes))
    )
    found = (SlowEntry(nickname, charged[hash_]) for nickname, hash_ in session.exec(authors))
    return heapq.nlargest(SLOWEST_NAMED, found, lambda entry: entry.seconds)


@dataclass(frozen=True)
class Estimate:
    entries: int
    maps: int
    blocks: int
    """Batches, under the name that the API has for them."""
    reused_blocks: int
    seconds: float | None
    """None while no judge plays official runs."""


def estimate(session: Session, run: Run, judges: int) -> Estimate:
    """From the time that each entry took on the public maps, which are one batch."""
    entries, maps = due_entries(session, run, run.last_upload_id), maps_of(run)
    verdicts = select(StoredBatch.source_hash, StoredBatch.seconds).where(
        col(StoredBatch.id).in_([entry.block_id for entry in entries])
    )
    costs = {house_hash(run.game, name): HOUSE_SECONDS for name in run.game.references}
    costs.update(session.exec(verdicts).all())
    done, batches = batches_played(session, maps, list(costs)), len(maps.batches)
    seconds = sum(
        (batches - done.get(hash_, 0)) * (cost + OVERHEAD_SECONDS) for hash_, cost in costs.items()
    )
    return Estimate(
        entries=len(entries),
        maps=run.maps,
        blocks=batches * len(costs),
        reused_blocks=sum(done.values()),
        seconds=seconds / judges if judges else None,
    )
