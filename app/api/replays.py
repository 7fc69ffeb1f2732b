"""Replays, and playing by hand."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query, Request
from pydantic import Field, StrictInt, StrictStr

from app.contests.contest import find_contest
from app.replay.account import Replay
from app.replay.hand import Hand, ending_of, hand_of, play_answers, rivals
from app.replay.showing import Showing, find_showing, play_showing
from app.web.inputs import Input
from app.web.language import translator
from app.web.pace import pace_of
from app.web.viewer import Anyone, ThisClass, viewer_of
from engine.game import Game, Play
from engine.seeds import LONGEST_SEED, check_seeds

router = APIRouter(prefix="/api/contests/{slug}", tags=["replays"])

MOST_ANSWERS = 10_000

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


async def _showing(
    classroom: ThisClass,
    request: Request,
    viewer: Anyone,
    slug: str,
    seed: Seed = None,
    a: Side = None,
    b: Side = None,
    number: MapNumber = None,
) -> Showing:
    def find() -> Showing:
        with classroom.db.read() as session:
            return find_showing(session, slug, viewer, (a, b), seed, number, translator(request))

    return await pace_of(request).run(find)


Asked = Annotated[Showing, Depends(_showing)]


@router.get("/replay")
async def replay(classroom: ThisClass, request: Request, viewer: Anyone, showing: Asked) -> Replay:
    """One or two strategies on one map, round by round."""
    return await play_showing(classroom, pace_of(request), showing, viewer, translator(request))


@router.post("/play")
async def play_by_hand(classroom: ThisClass, request: Request, slug: str, wish: HandInput) -> Hand:
    """Where a game stands after these answers. Nothing is stored."""
    (seed,) = check_seeds([wish.seed], 1)

    def so_far() -> tuple[Game, Play, Hand]:
        with classroom.db.read() as session:
            game = find_contest(session, slug).game
        play = play_answers(game, seed, wish.answers)
        return game, play, hand_of(game, seed, play)

    pace, translate = pace_of(request), translator(request)
    game, play, hand = await pace.run(so_far)
    if len(play.moves) == game.decisions:
        secret = viewer_of(request).is_teacher
        house = {
            name: (await classroom.house.play_map(game, name, seed, secret)).results[0]
            for name in rivals(game)
        }
        hand.ending = await pace.run(lambda: ending_of(game, seed, play, house, translate))
    return hand
