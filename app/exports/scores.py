"""Scores by student, for a gradebook and for the students themselves."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache

from sqlmodel import Session, select

from app.exports.grades import Person, people_of
from app.runs.scale import current_release, releases_of
from app.store.cache import UntilChanged
from app.store.database import Database
from app.store.tables import Publication, RunEntry
from engine import grading


def scores_by_number(db: Database, run_id: int) -> dict[str, float | None]:
    """For every student number of the roster, in its order. None stands for no grade."""
    return {
        each.student.number: each.scored.score if each.scored else None
        for each in people_of(db, run_id)
        if each.student
    }


@dataclass(frozen=True)
class OwnScore:
    score: float | None
    """None for no grade, and then `status` says why."""
    luck: float | None
    status: str
    scale: list[list[float]]
    """Mean shares, each with the score that it earns."""
    released_at: datetime
    earlier_score: float | None
    """What the release before this one showed, if that was another score."""


@lru_cache(maxsize=1)
def _people(db: Database) -> UntilChanged[dict[int, Person]]:
    return UntilChanged(db, size=4)


def own_score(db: Database, contest_id: int, player_id: int) -> OwnScore | None:
    """None unless the scores are released."""
    with db.read() as session:
        if (release := current_release(session, contest_id)) is None:
            return None
        run_id = session.get_one(Publication, release.publication_id).run_id

    def by_player() -> dict[int, Person]:
        return {each.player.id: each for each in people_of(db, run_id) if each.player}

    if (person := _people(db).get(run_id, by_player).get(player_id)) is None:
        return None
    with db.read() as session:
        earlier = _earlier_score(session, contest_id, person.entrant_id)
    score, luck = (person.scored.score, person.scored.luck) if person.scored else (None, None)
    earlier = None if earlier == score else earlier
    return OwnScore(score, luck, person.status, release.points, release.released_at, earlier)


def _earlier_score(session: Session, contest_id: int, entrant_id: int) -> float | None:
    for release, publication in releases_of(session, contest_id)[1:2]:
        entry = RunEntry.run_id == publication.run_id, RunEntry.player_id == entrant_id
        for share in session.exec(select(RunEntry.mean_share).where(*entry)):
            return float(grading.scores([(x, y) for x, y in release.points], [share])[0])
    return None
