"""Erasing players' files, and whatever those files printed or raised."""

from collections.abc import Collection

from sqlmodel import Session, col, delete, exists, func, select, update

from app.contests.contest import current_contests
from app.contests.entries import entry_ids
from app.contests.trials import drop_unused_sources
from app.errors import Conflict
from app.runs.run import ACTIVE
from app.store.batches import erased_notes
from app.store.sources import store_source
from app.store.tables import Player, Run, RunEntry, Source, StoredBatch, Submission
from app.submissions.receiving import PLAIN_NAME
from engine.text import N_

_HASH_LENGTH = 64
_IN_A_RUN = exists().where(col(RunEntry.submission_id) == Submission.id)


def check_settled(session: Session, player_ids: Collection[int]) -> None:
    """A judge would look for a file that is gone, or store what it printed afterwards."""
    theirs = select(Submission.id).where(col(Submission.player_id).in_(player_ids))
    unpractised = theirs.where(col(Submission.practice_share).is_(None))
    unsettled = [
        select(Submission.id).where(Submission.status == "queued"),
        select(Run.id).where(col(Run.status).in_(ACTIVE)),
        *(
            unpractised.where(col(Submission.id).in_(entry_ids(contest.id)))
            for contest in current_contests(session)
        ),
    ]
    if any(session.exec(each.limit(1)).first() for each in unsettled):
        raise Conflict(
            "still_judging", N_("Files are still being played. Try again when the judges are idle.")
        )


def erase_uploads(session: Session, player_ids: Collection[int], everyone: bool) -> None:
    """An upload that a finished run graded keeps its row, without its file."""
    own = col(Submission.player_id).in_(player_ids)
    hashes = set(session.exec(select(Submission.source_hash).where(own)))
    by_staff = col(Submission.player_id).in_(select(Player.id).where(Player.kind == "staff"))
    # The staff may have opened a student's file in the editor, and tried it.
    theirs = own | (by_staff if everyone else by_staff & col(Submission.source_hash).in_(hashes))
    found = session.exec(select(Submission.source_hash, Submission.block_id).where(theirs)).all()
    unfinished = select(Run.id).where(Run.status != "done")
    graded = col(RunEntry.submission_id).in_(select(Submission.id).where(theirs))
    session.exec(delete(RunEntry).where(graded, col(RunEntry.run_id).in_(unfinished)))
    session.exec(delete(Submission).where(theirs, ~_IN_A_RUN))
    blank = {"source_hash": store_source(session, b"", ""), "filename": "", "block_id": None}
    session.exec(update(Submission).where(theirs).values(**blank, status="erased"))
    # A team keeps the file, but students are often asked to name theirs by number and name.
    sent = update(Submission).where(col(Submission.uploader_id).in_(player_ids), ~theirs)
    session.exec(sent.values(filename=PLAIN_NAME))
    for _, verdict in found:
        session.exec(delete(StoredBatch).where(col(StoredBatch.id) == verdict))
    drop_unused_sources(session, {hash_ for hash_, _ in found})
    _erase_output(session)


def _erase_output(session: Session) -> None:
    """Of every file that is gone. Its totals and moves stay only where a run needs them."""
    file = func.substr(StoredBatch.source_hash, 1, _HASH_LENGTH)
    gone = func.length(file) == _HASH_LENGTH, file.not_in(select(Source.hash))
    session.exec(delete(StoredBatch).where(*gone, file.not_in(select(RunEntry.source_hash))))
    for id_, notes in session.exec(select(StoredBatch.id, StoredBatch.notes).where(*gone)).all():
        if (erased := erased_notes(notes)) != notes:
            batch = update(StoredBatch).where(col(StoredBatch.id) == id_)
            session.exec(batch.values(notes=erased, output_cut=False))
