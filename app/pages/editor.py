"""The editor, which opens on the player's latest upload, or else on the starter file."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.contests.contest import find_contest
from app.contests.front import has_stepped_aside
from app.contests.participation import participation_of, versions
from app.store.sources import source_text
from app.submissions.receiving import find_submission
from app.web.pages import render
from app.web.viewer import Anyone, ThisClass
from engine.house import STARTER, house_source

router = APIRouter()


@router.get("/contests/{slug}/editor")
def editor_page(
    classroom: ThisClass,
    request: Request,
    viewer: Anyone,
    slug: str,
    open: Annotated[int | None, Query(ge=1, le=2**63 - 1)] = None,
) -> Response:
    with classroom.db.read() as session:
        contest = find_contest(session, slug)
        texts = {"starter": house_source(contest.game, STARTER)}
        own = participation_of(session, contest, viewer.player_id)
        if own.entrant_id and (
            latest := session.exec(versions(contest.id, own.entrant_id).limit(1)).first()
        ):
            texts["latest"] = source_text(session, latest.source_hash)
        if open:
            asked = find_submission(session, open, viewer.player_id, viewer.is_staff)
            texts["asked"] = source_text(session, asked.source_hash)
        is_unused = has_stepped_aside(session, contest)
    context = {"contest": contest, "own": own, "texts": texts, "is_unused": is_unused}
    return render(request, "student/editor.html", context)
