"""Boards are what a whole class watches, so each is computed once for every change."""

from fastapi import Request

from app.contests.board import Board, compute_board
from app.store.cache import UntilChanged
from app.store.database import Database
from app.web.cache import ReplyCache


class Boards:
    def __init__(self, db: Database) -> None:
        self.replies = ReplyCache(db)
        self.fragments = UntilChanged[str](db, size=256)
        self._db = db
        self._boards = UntilChanged[Board](db, size=16)

    def get(self, slug: str, version: int | None = None) -> Board:
        """As of now or, if the caller noted the database's version earlier, as of then."""

        def compute() -> Board:
            with self._db.read() as session:
                return compute_board(session, slug)

        return self._boards.get(slug, compute, version)


def boards_of(request: Request) -> Boards:
    boards: Boards = request.app.state.boards
    return boards
