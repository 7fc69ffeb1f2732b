"""Trials are scratch work: a player keeps the last few, so that trying cannot fill the disk."""

from functools import cache

from sqlmodel import Session, col, delete, exists, select

from app.store.sources import house_hash
from app.store.tables import Block, RunEntry, Source, Submission
from engine.games import GAMES, make_game

TRIALS_KEPT = 10


def prune_trials(session: Session, player_id: int) -> None:
    """Drop all but the newest, with their results, and any source that nothing else needs."""
    trials = (
        select(Submission.id, Submission.block_id, Submission.source_hash)
        .where(Submission.player_id == player_id, col(Submission.version).is_(None))
        .order_by(col(Submission.id).desc())
    )
    for id_, block_id, hash_ in session.exec(trials.offset(TRIALS_KEPT)).all():
        if block_id is None:  # A judge still expects to find it.
            continue
        session.exec(delete(Submission).where(col(Submission.id) == id_))
        session.exec(delete(Block).where(col(Block.id) == block_id))
        if hash_ not in _house_hashes():
            unused = (
                ~exists().where(col(Submission.source_hash) == hash_),
                ~exists().where(col(RunEntry.source_hash) == hash_),
            )
            session.exec(delete(Source).where(col(Source.hash) == hash_, *unused))


@cache
def _house_hashes() -> set[str]:
    """A student who tries a house strategy unchanged shares its stored source."""
    return {house_hash(game, name) for game in map(make_game, GAMES) for name in game.references}
