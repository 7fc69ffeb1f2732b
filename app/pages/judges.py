from fastapi import APIRouter, Request, Response

from app.api.games import versions_of
from app.contests.contest import class_zone
from app.judging.status import contest_faults, status_of
from app.web.pages import render
from app.web.viewer import STAFF_ONLY, ThisClass
from sandbox.selftest import layers

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/teacher/judges")
def judges_page(classroom: ThisClass, request: Request) -> Response:
    with classroom.db.read() as session:
        zone = class_zone(session)
        games, faults = versions_of(session), contest_faults(session, classroom.judging)
    context = {"status": status_of(classroom.judging), "layers": layers(), "zone": zone}
    context |= {"games": games, "game_faults": faults}
    return render(request, "teacher/judges.html", context)
