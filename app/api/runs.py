"""Official runs, for the teacher alone."""

from fastapi import APIRouter
from pydantic import BaseModel, Field
from starlette.concurrency import run_in_threadpool

from app.api.boards import TableReply, standings_reply
from app.classroom import Classroom
from app.contests import find_contest
from app.judging.backlog import BatchName
from app.runs import publishing
from app.runs.lifecycle import ACTIVE, MOST_MAPS, find_run, request_run
from app.runs.standings import standings_of
from app.web.inputs import LONGEST_WAIT, Id, Input, Wait
from app.web.viewer import TEACHER_ONLY, ThisClass
from engine.text import N_, BadInput

router = APIRouter(prefix="/api", tags=["runs"], dependencies=TEACHER_ONLY)


class RunRequest(Input):
    maps: int | None = Field(None, ge=1, le=MOST_MAPS)
    seeds: list[str | int] | None = None


class RunReceipt(BaseModel):
    id: int


class RunReply(RunReceipt, TableReply):
    status: str
    maps: int
    progress: float
    holes: int
    """Blocks that are held after repeated judge faults."""


@router.post("/contests/{slug}/runs", status_code=202)
def start_run(classroom: ThisClass, slug: str, wish: RunRequest | None = None) -> RunReceipt:
    wish = wish or RunRequest(maps=None)
    if wish.maps is not None and wish.seeds is not None:
        raise BadInput("maps_or_seeds", N_("Give a number of maps or a list of seeds, not both."))
    seeds = None if wish.seeds is None else [str(seed) for seed in wish.seeds]
    with classroom.db.write() as session:
        run = request_run(session, find_contest(session, slug), wish.maps, seeds)
    classroom.judging.wake()
    return RunReceipt(id=run.id)


def _describe(classroom: Classroom, id_: int) -> RunReply:
    batch = classroom.judging.backlog.batches().get(BatchName("run", id_))
    with classroom.db.read() as session:
        run = find_run(session, id_)
        table = standings_reply(standings_of(session, run))
    return RunReply(
        id=run.id,
        status=run.status,
        maps=run.maps,
        progress=1 if run.status == "done" else 1 - batch.missing / batch.size if batch else 0,
        holes=len(batch.held) if batch else 0,
        entries=table.entries,
        house=table.house,
    )


@router.get("/runs/{id}")
async def run(classroom: ThisClass, id: Id, wait: Wait = 0) -> RunReply:
    """`status` is queued, running, done or cancelled."""

    def has_ended() -> bool:
        with classroom.db.read() as session:
            return find_run(session, id).status not in ACTIVE

    await classroom.judging.news.wait(BatchName("run", id), min(wait, LONGEST_WAIT), has_ended)
    return await run_in_threadpool(_describe, classroom, id)


@router.post("/runs/{id}/publish")
def publish(classroom: ThisClass, id: Id) -> dict[str, int]:
    with classroom.db.write() as session:
        return {"revision": publishing.publish(session, find_run(session, id)).revision}
