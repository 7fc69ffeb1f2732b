"""Similar entries: the groups, and any two files side by side."""

from fastapi import APIRouter, Request, Response

from app.contests.contest import find_contest
from app.submissions.listings import listing_of
from app.submissions.similar import side_by_side, similar_entries
from app.web.pages import render
from app.web.viewer import STAFF_ONLY, ThisClass

router = APIRouter(dependencies=STAFF_ONLY)


@router.get("/teacher/contests/{slug}/similar")
def similar_page(
    classroom: ThisClass, request: Request, slug: str, a: str = "", b: str = ""
) -> Response:
    with classroom.db.read() as session:
        contest = find_contest(session, slug)
    if a or b:
        pair = side_by_side(classroom.db, contest, a, b)
        files = [(file, listing_of(file.source)) for file in pair.files]
        context = {"contest": contest, "pair": pair, "files": files, "sides": (a, b)}
        return render(request, "results/pair.html", context)
    similar = similar_entries(classroom.db, contest)
    return render(request, "results/similar.html", {"contest": contest, "similar": similar})
