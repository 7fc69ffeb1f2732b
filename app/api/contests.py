"""Contests: anyone may read their settings, and the teacher may change them."""

import re
from datetime import datetime
from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import BaseModel, BeforeValidator, Field
from sqlmodel import col, select

from app.contests import editing as rules
from app.contests.contest import commitment_of, find_contest
from app.runs.run import MOST_MAPS
from app.store.tables import Contest
from app.web.inputs import Input
from app.web.viewer import TEACHER_ONLY, ThisClass
from engine.games import DEFAULT_GAME

router = APIRouter(prefix="/api/contests", tags=["contests"])

_USUAL = Contest(slug="")


def _with_time_of_day(typed: object) -> object:
    """A bare date would be read as its first moment, a day before the deadline that was meant."""
    if isinstance(typed, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        raise ValueError(f"give the time of day too, as in {typed}T23:59")
    return typed


LocalTime = Annotated[
    datetime,
    BeforeValidator(_with_time_of_day),
    Field(description="Without an offset, it is read in the contest's time zone."),
]


class ContestSettings(Input):
    title: str = Field("", max_length=rules.LONGEST_TITLE)
    instructions: str = Field("", max_length=rules.LONGEST_INSTRUCTIONS)
    game: str = DEFAULT_GAME
    parameters: dict[str, Any] = Field({}, max_length=50)
    time_zone: str = _USUAL.time_zone
    opens_at: LocalTime | None = None
    deadline: LocalTime | None = None
    upload_quota: int | None = Field(None, ge=1, le=rules.LARGEST_QUOTA)
    hidden_maps: int = Field(_USUAL.hidden_maps, ge=1, le=MOST_MAPS)
    seconds_per_map: float = Field(
        _USUAL.seconds_per_map, ge=rules.SHORTEST_SECONDS, le=rules.LONGEST_SECONDS
    )
    archived: bool = False


class NewContest(ContestSettings):
    slug: str


class ContestReply(BaseModel):
    slug: str
    title: str
    instructions: str
    game: str
    parameters: dict[str, Any]
    time_zone: str
    opens_at: datetime | None
    deadline: datetime | None
    upload_quota: int | None
    hidden_maps: int
    seconds_per_map: float
    archived: bool
    closed_at: datetime | None
    commitment: str


def _reply(contest: Contest) -> ContestReply:
    public = contest.model_dump(include=set(ContestReply.model_fields))
    return ContestReply(**public, game=contest.game_name, commitment=commitment_of(contest))


@router.get("")
def list_contests(classroom: ThisClass) -> list[ContestReply]:
    with classroom.db.read() as session:
        return [_reply(each) for each in session.exec(select(Contest).order_by(col(Contest.id)))]


@router.get("/{slug}")
def read_contest(classroom: ThisClass, slug: str) -> ContestReply:
    with classroom.db.read() as session:
        return _reply(find_contest(session, slug))


@router.post("", status_code=201, dependencies=TEACHER_ONLY)
def create_contest(classroom: ThisClass, body: NewContest) -> ContestReply:
    with classroom.db.write() as session:
        contest = rules.create_contest(session, body.slug, body.model_dump(exclude={"slug"}))
    classroom.judging.wake()
    return _reply(contest)


@router.patch("/{slug}", dependencies=TEACHER_ONLY)
def edit_contest(classroom: ThisClass, slug: str, body: ContestSettings) -> ContestReply:
    """Fields that are left out keep their values, and so do parameters of the same game."""
    with classroom.db.write() as session:
        contest = find_contest(session, slug)
        rules.edit_contest(session, contest, body.model_dump(exclude_unset=True))
    classroom.judging.wake()
    return _reply(contest)
