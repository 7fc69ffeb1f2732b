"""The part of a board that one screen shows: an order, a search and a page."""

from dataclasses import dataclass
from typing import Literal

from app.contests.board import Board, BoardRow, Order, searchable

PAGE_SIZE = 50
PROJECTED = 10

View = Literal["standings", "maps", "projector"]


@dataclass(frozen=True)
class BoardQuery:
    view: View = "standings"
    sort: Order = "points"
    q: str = ""
    section: str = ""
    page: int = 1


@dataclass(frozen=True)
class Window:
    rows: list[BoardRow]
    page: int
    pages: int
    found: int


def window_of(board: Board, query: BoardQuery) -> Window:
    """A page past the end is the last one, since a board can shrink while someone watches it."""
    rows = board.ordered(query.sort)
    if (entrants := board.sections.get(query.section)) is not None:
        rows = [row for row in rows if row.player_id in entrants]
    if wanted := searchable(query.q).strip():
        names = board.searchable_names
        rows = [row for row in rows if wanted in names[row.player_id]]
    size = PROJECTED if query.view == "projector" else PAGE_SIZE
    pages = max(1, -(-len(rows) // size))
    page = min(query.page, pages)
    return Window(rows[(page - 1) * size : page * size], page, pages, len(rows))
