"""How far an unfinished run has come, and what holds it up."""

import heapq
from collections.abc import Collection
from dataclasses import dataclass, field

from sqlmodel import Session, col, func, select

from app.contests.entries import unjudged
from app.store.tables import Player, Run, RunEntry, Submission

SLOWEST_NAMED = 5


@dataclass(frozen=True)
class SlowEntry:
    nickname: str
    seconds: float


@dataclass(frozen=True)
class Progress:
    progress: float = 0
    slowest: list[SlowEntry] = field(default_factory=list)
    holes: int = 0
    """Blocks that are held after repeated judge faults."""
    uploads_waiting: int = 0
    uploads_held: int = 0
    """Those of the awaited uploads that are held after repeated judge faults."""


@dataclass(frozen=True)
class Playing:
    """What only the judges know of a run that they are playing."""

    share_done: float
    batches_held: int
    seconds: dict[str, float]
    """What each source has been charged."""


def progress_of(
    session: Session, run: Run, playing: Playing | None, held_uploads: Collection[int]
) -> Progress:
    if run.status == "done":
        return Progress(1)
    if run.status == "queued":
        held = select(func.count()).where(
            col(Submission.id).in_(held_uploads),
            Submission.contest_id == run.contest_id,
            Submission.received_at <= run.created_at,
        )
        waiting = unjudged(session, run.contest_id, run.created_at)
        return Progress(uploads_waiting=waiting, uploads_held=session.exec(held).one())
    if playing is None or run.status != "running":
        return Progress()
    return Progress(
        progress=playing.share_done,
        slowest=_slowest(session, run, playing.seconds),
        holes=playing.batches_held,
    )


def _slowest(session: Session, run: Run, charged: dict[str, float]) -> list[SlowEntry]:
    # The house may be among the slowest sources, and is not named.
    hashes = heapq.nlargest(SLOWEST_NAMED + len(run.game.references), charged, charged.__getitem__)
    authors = (
        select(Player.nickname, RunEntry.source_hash)
        .join(RunEntry)
        .where(RunEntry.run_id == run.id, col(RunEntry.source_hash).in_(hashes))
    )
    found = (SlowEntry(nickname, charged[hash_]) for nickname, hash_ in session.exec(authors))
    return heapq.nlargest(SLOWEST_NAMED, found, lambda entry: entry.seconds)
