from fastapi import APIRouter

from app.errors import Unavailable
from app.store.faults import Damaged
from app.web.viewer import ThisClass
from engine.text import N_

router = APIRouter(tags=["health"])


@router.get("/healthz")
async def health(classroom: ThisClass) -> dict[str, str]:
    """The server answers only after its sandbox has passed the self-test."""
    if classroom.db.is_damaged():
        raise Damaged
    if not classroom.judging.is_working():
        raise Unavailable("not_judging", N_("The judges have stopped. Restart the server."))
    return {"status": "ok"}
