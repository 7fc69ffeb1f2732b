"""Recognising entries that play as a withheld strategy does, from the practice maps."""

from collections.abc import Callable

from sqlmodel import Session, col, select, update

from app.contests.contest import practice_maps
from app.contests.withholding import unchecked
from app.store.database import Database
from app.store.sources import house_hash, source_text
from app.store.tables import Contest, Submission
from app.submissions.practice_play import stored_marks
from engine.house import ORACLE, house_names, house_source
from engine.likeness import BODY, is_varied, plays_as

CHECKED_AT_ONCE = 64


def ready_for_check(session: Session, contest: Contest) -> list[Submission]:
    practised = unchecked(contest), col(Submission.practice_share).is_not(None)
    return list(session.exec(select(Submission).where(*practised).limit(CHECKED_AT_ONCE)))


def _unchanged(contest: Contest, text: str) -> str | None:
    """Under narrow settings play proves nothing, but the very file is still known."""
    game, words = contest.game, text.split()
    return next(
        (name for name in game.withheld if words == (house_source(game, name) or "").split()), None
    )


def rivals_of(db: Database, session: Session, contest: Contest) -> dict[str, str]:
    """The house files that must have played first, by name. Fixed plans need none."""
    maps, entries = practice_maps(contest), ready_for_check(session, contest)
    if not any(is_varied(stored_marks(db, maps, each.source_hash), BODY) for each in entries):
        return {}
    names = {*house_names(contest.game), *contest.game.withheld} - {ORACLE}
    return {name: house_hash(contest.game, name) for name in sorted(names)}


def recognise(
    db: Database, contest: Contest, rivals: dict[str, str], session: Session
) -> Callable[[Session], None]:
    """What it returns stores the findings. Without rivals, it settles only the fixed plans."""
    maps = practice_maps(contest)
    house = {name: stored_marks(db, maps, hash_) for name, hash_ in rivals.items()}
    found = {}
    for entry in ready_for_check(session, contest):
        marks = stored_marks(db, maps, entry.source_hash)
        if name := _unchanged(contest, source_text(session, entry.source_hash) or ""):
            found[entry.id] = name, len(maps.seeds)
        elif house or not is_varied(marks, BODY):
            match = plays_as(marks, house, contest.game.withheld) if house else None
            found[entry.id] = (match.strategy, match.alike) if match else ("", 0)

    def store(writer: Session) -> None:
        if not writer.get_one(Contest, contest.id).closed_at:
            for id_, (name, alike) in found.items():
                entry = update(Submission).where(col(Submission.id) == id_)
                writer.exec(entry.values(plays_as=name, maps_alike=alike))

    return store
