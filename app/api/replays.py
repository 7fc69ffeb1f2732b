"""Replays, and playing by hand."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field, StrictInt, StrictStr

from app.classroom import Classroom
from app.contests.contest import find_contest
from app.people.viewer import Viewer
from app.replay.account import Replay, account_of, replay_of
from app.replay.hand import Hand, ending_of, hand_of, play_answers, rivals
from app.replay.selection import Selection, find_selection
from app.replay.sides import House
from app.web.inputs import Input
from app.web.language import translator
from app.web.pace import Pace, pace_of
from app.web.viewer import Anyone, ThisClass, viewer_of
from engine.game import Game, Play
from engine.seeds import LONGEST_SEED, check_seeds
from engine.text import Translate

MOST_ANSWERS = 10_000

router = APIRouter(prefix="/api/contests/{slug}", tags=["replays"])

Seed = Annotated[str | None, Query(max_length=LONGEST_SEED)]
MapNumber = Annotated[
    int | None, Query(alias="map", ge=1, description="In place of a seed, which may be secret.")
]
Side = Annotated[
    str | None, Query(max_length=80, description="house:NAME, submission:ID or official:ID")
]


class HandInput(Input):
    seed: str
    answers: list[tuple[StrictStr | StrictInt, Annotated[StrictInt, Field(ge=1)]]] = Field(
        [],
        max_length=MOST_ANSWERS,
        description='Pairs of an answer and its rounds, as in [["explore", 39], ["best", 160]].',
    )


async def _selection(
    classroom: ThisClass,
    request: Request,
    viewer: Anyone,
    slug: str,
    seed: Seed = None,
    a: Side = None,
    b: Side = None,
    number: MapNumber = None,
) -> Selection:
    def find() -> Selection:
        with classroom.db.read() as session:
            return find_selection(session, slug, viewer, (a, b), seed, number, translator(request))

    return await pace_of(request).run(find)


Asked = Annotated[Selection, Depends(_selection)]


@router.get("/replay")
async def replay(
    classroom: ThisClass, request: Request, viewer: Anyone, selection: Asked
) -> Replay:
    """One or two strategies on one map, round by round."""
    return await play_selection(classroom, pace_of(request), selection, viewer, translator(request))


@router.post("/play")
async def play_by_hand(classroom: ThisClass, request: Request, slug: str, body: HandInput) -> Hand:
    """Where a game stands after these answers. Nothing is stored."""
    (seed,) = check_seeds([body.seed], 1)

    def so_far() -> tuple[Game, Play, Hand]:
        with classroom.db.read() as session:
            game = find_contest(session, slug).game
        play = play_answers(game, seed, body.answers)
        return game, play, hand_of(game, seed, play)

    pace, translate = pace_of(request), translator(request)
    game, play, hand = await pace.run(so_far)
    if len(play.moves) == game.decisions:
        secret = viewer_of(request).is_teacher
        house = {
            name: (await classroom.judging.house.play_map(game, name, seed, secret)).results[0]
            for name in rivals(game)
        }
        hand.ending = await pace.run(lambda: ending_of(game, seed, play, house, translate))
    return hand


async def play_selection(
    classroom: Classroom, pace: Pace, selection: Selection, viewer: Viewer, translate: Translate
) -> Replay:
    game, seed, results = selection.game, selection.seed, dict(selection.stored)
    for address, side in selection.sides.items():
        if isinstance(side, House):
            played = await classroom.judging.house.play_map(
                game, side.name, seed, viewer.is_teacher
            )
            results[address] = played.results[0]

    def describe() -> Replay:
        map_ = game.make_map(seed)
        accounts = [
            account_of(game, map_, side.name, results[address], translate, side.own)
            for address, side in selection.sides.items()
        ]
        return replay_of(game, map_, accounts, translate)

    return await pace.run(describe)
