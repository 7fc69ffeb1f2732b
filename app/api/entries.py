"""Who has submitted to a contest, and its extensions and exclusions. For the staff."""

from datetime import datetime

from fastapi import APIRouter

from app.api.contests import LocalTime
from app.contests import entry_terms
from app.contests.contest import find_contest
from app.contests.progress import Progress, progress_in
from app.people.players import find_player
from app.web.inputs import Id, Input
from app.web.viewer import STAFF_ONLY, TEACHER_ONLY, ThisClass

router = APIRouter(prefix="/api/contests/{slug}/entries", tags=["entries"], dependencies=STAFF_ONLY)


class Extension(Input):
    until: LocalTime


class Exclusion(Input):
    reason: str


@router.get("")
def list_entries(classroom: ThisClass, slug: str) -> list[Progress]:
    """A row for everyone who should submit, whether they have or not."""
    with classroom.db.read() as session:
        return progress_in(session, find_contest(session, slug))


@router.put("/{player_id}/extension")
def extend(classroom: ThisClass, slug: str, player_id: Id, body: Extension) -> dict[str, datetime]:
    with classroom.db.write() as session:
        contest, player = find_contest(session, slug), find_player(session, player_id)
        return {"until": entry_terms.extend(session, contest, player, body.until)}


@router.delete("/{player_id}/extension", status_code=204)
def end_extension(classroom: ThisClass, slug: str, player_id: Id) -> None:
    with classroom.db.write() as session:
        contest, player = find_contest(session, slug), find_player(session, player_id)
        entry_terms.end_extension(session, contest, player)


@router.put("/{player_id}/exclusion", status_code=204, dependencies=TEACHER_ONLY)
def exclude(classroom: ThisClass, slug: str, player_id: Id, body: Exclusion) -> None:
    """The player can read the reason. Runs that have started are not changed."""
    with classroom.db.write() as session:
        contest, player = find_contest(session, slug), find_player(session, player_id)
        entry_terms.exclude(session, contest, player, body.reason)
    classroom.judging.wake()


@router.delete("/{player_id}/exclusion", status_code=204, dependencies=TEACHER_ONLY)
def readmit(classroom: ThisClass, slug: str, player_id: Id) -> None:
    with classroom.db.write() as session:
        entry_terms.readmit(session, find_contest(session, slug), find_player(session, player_id))
    classroom.judging.wake()
