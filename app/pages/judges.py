from fastapi import APIRouter, Request, Response

from app.contests.contest import MAIN, find_contest
from app.judging.status import status_of
from app.web.pages import render
from app.web.viewer import TEACHER_ONLY, ThisClass
from sandbox.selftest import layers

router = APIRouter(dependencies=TEACHER_ONLY)


@router.get("/teacher/judges")
def judges_page(classroom: ThisClass, request: Request) -> Response:
    with classroom.db.read() as session:
        zone = find_contest(session, MAIN).time_zone
    context = {"status": status_of(classroom.judging), "layers": layers(), "zone": zone}
    return render(request, "teacher/judges.html", context)
