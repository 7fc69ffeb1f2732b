"""The log of who did what."""

from fastapi import APIRouter, Request, Response

from app.actions import latest_actions, sentence
from app.api.maintenance import ACTIONS_A_PAGE, Before
from app.contests.contest import class_zone
from app.web.language import translator
from app.web.pages import render
from app.web.viewer import STAFF_ONLY, ThisClass

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/teacher/log")
def log_page(request: Request, classroom: ThisClass, before: Before = None) -> Response:
    with classroom.db.read() as session:
        actions, zone = latest_actions(session, ACTIONS_A_PAGE + 1, before), class_zone(session)
    shown = actions[:ACTIONS_A_PAGE]
    context = {
        "actions": [(action, sentence(action, translator(request))) for action in shown],
        "older": shown[-1].id if len(actions) > len(shown) else None,
        "zone": zone,
    }
    return render(request, "teacher/log.html", context)
