"""The state of the judges, for the teacher."""

from fastapi import APIRouter

from app.judging.status import Status, status_of
from app.web.viewer import TEACHER_ONLY, ThisClass

router = APIRouter(prefix="/api/teacher", tags=["teacher"], dependencies=TEACHER_ONLY)


@router.get("/judges")
async def judges(classroom: ThisClass) -> Status:
    return status_of(classroom.judging)


@router.post("/retry", status_code=204)
async def retry(classroom: ThisClass) -> None:
    """Try again whatever is held after repeated judge faults."""
    classroom.judging.queue.retry_held()
