"""The board, which for the contest `main` is the front page."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.contests import MAIN
from app.web.boards import boards_of
from app.web.language import language_of
from app.web.pages import render, render_fragment

router = APIRouter()


def _table(request: Request, slug: str) -> str:
    """The same for every viewer, so it is rendered once for each change and language."""
    boards = boards_of(request)
    return boards.fragments.get(
        (slug, language_of(request)),
        lambda: render_fragment(request, "board/table.html", {"board": boards.get(slug)}),
    )


async def _page(request: Request, slug: str) -> Response:
    boards = boards_of(request)

    def build() -> Response:
        context = {"contest": boards.get(slug).contest, "table": Markup(_table(request, slug))}
        return render(request, "board/page.html", context)

    asker = [request.headers.get(name) for name in ("cookie", "authorization", "accept-language")]
    key = (request.scope["path"], request.scope["query_string"], request.scope["scheme"], *asker)
    return await boards.replies.serve(request, key, build)


@router.get("/")
async def front_page(request: Request) -> Response:
    return await _page(request, MAIN)


@router.get("/contests/{slug}")
async def board_page(request: Request, slug: str) -> Response:
    return await _page(request, slug)
