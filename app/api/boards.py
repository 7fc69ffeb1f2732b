"""The public board and the official standings."""

import asyncio
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel
from sse_starlette import EventSourceResponse
from starlette.concurrency import run_in_threadpool

from app.contests.board import Board
from app.contests.contest import find_contest
from app.runs.publishing import published_run
from app.runs.standings import Standings, standings_of
from app.store.tables import RunEntry
from app.web.boards import boards_of
from app.web.viewer import classroom_of
from engine.scoring import Standing

router = APIRouter(prefix="/api/contests/{slug}", tags=["boards"])

SECONDS_BETWEEN_EVENTS = 1.0


class EntryReply(BaseModel):
    rank: int | None
    nickname: str
    points: int
    firsts: int
    seconds: int
    thirds: int
    mean_share: float
    practice_share: float | None = None


class HouseReply(BaseModel):
    nickname: str
    mean_share: float
    practice_share: float | None = None


class TableReply(BaseModel):
    entries: list[EntryReply]
    house: list[HouseReply]


def _entry(nickname: str, row: Standing | RunEntry, practised: float | None = None) -> EntryReply:
    return EntryReply(
        rank=row.rank,
        nickname=nickname,
        points=row.points,
        firsts=row.firsts,
        seconds=row.seconds,
        thirds=row.thirds,
        mean_share=row.mean_share,
        practice_share=practised,
    )


def standings_reply(table: Standings) -> TableReply:
    return TableReply(
        entries=[_entry(nickname, entry) for nickname, entry in table.students],
        house=[HouseReply(nickname=name, mean_share=row.mean_share) for name, row in table.house],
    )


def _board_reply(board: Board) -> Response:
    reply = TableReply(
        entries=[_entry(row.nickname, row.standing, row.practice_share) for row in board.rows],
        house=[
            HouseReply(
                nickname=row.name, mean_share=row.mean_share, practice_share=row.practice_share
            )
            for row in board.house
        ],
    )
    return _as_json(reply)


def _as_json(reply: TableReply) -> Response:
    return Response(reply.model_dump_json(), media_type="application/json")


@router.get("/leaderboard", response_model=TableReply)
async def leaderboard(request: Request, slug: str) -> Response:
    """Each player's entry on the public maps. Send the ETag back to get 304 while it stands."""
    boards = boards_of(request)
    return await boards.replies.serve(request, slug, lambda: _board_reply(boards.get(slug)))


@router.get("/events", response_class=EventSourceResponse)
async def events(request: Request, slug: str) -> EventSourceResponse:
    """Server-sent events: `board` on connecting, and then whenever the board has changed."""
    classroom, boards = classroom_of(request), boards_of(request)
    await run_in_threadpool(boards.get, slug)

    async def changes() -> AsyncIterator[dict[str, str]]:
        seen_version, seen_stamp = -1, None
        while not classroom.judging.waiters.closed:
            if seen_version != (version := classroom.db.version):
                seen_version = version
                stamp = (await run_in_threadpool(boards.get, slug, version)).stamp
                if stamp != seen_stamp:
                    seen_stamp = stamp
                    yield {"event": "board", "data": slug}
            await asyncio.sleep(SECONDS_BETWEEN_EVENTS)

    return EventSourceResponse(changes())


@router.get("/standings", response_model=TableReply)
async def standings(request: Request, slug: str) -> Response:
    """The published run. 404 until there is one."""

    def build() -> Response:
        with classroom_of(request).db.read() as session:
            run = published_run(session, find_contest(session, slug).id)
            return _as_json(standings_reply(standings_of(session, run)))

    return await boards_of(request).replies.serve(request, ("standings", slug), build)
