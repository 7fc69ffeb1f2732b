"""The games that the teacher has added. They are added on the server's machine, never from here."""

from datetime import datetime

from fastapi import APIRouter, Response
from pydantic import BaseModel
from sqlmodel import Session, col, select

from app.errors import NotFound
from app.store.tables.games import GameFile
from app.web.downloads import attachment
from app.web.viewer import TEACHER_ONLY, ThisClass
from engine.text import N_

router = APIRouter(prefix="/api/games", tags=["games"], dependencies=TEACHER_ONLY)


class GameVersion(BaseModel):
    id: int
    name: str
    hash: str
    added_at: datetime


def versions_of(session: Session) -> list[GameVersion]:
    rows = select(GameFile.id, GameFile.name, GameFile.added_at).order_by(col(GameFile.id).desc())
    return [
        GameVersion(id=id_, name=name.partition("@")[0], hash=name.partition("@")[2], added_at=at)
        for id_, name, at in session.exec(rows)
    ]


@router.get("")
def added_games(classroom: ThisClass) -> list[GameVersion]:
    """Every version, the newest first."""
    with classroom.db.read() as session:
        return versions_of(session)


@router.get("/{name}/file", response_class=Response)
def game_file(classroom: ThisClass, name: str) -> Response:
    """The file as it was added, which workers and `nodefarm verify` need.

    The name is `secretary@HASH`, or `secretary` for the newest version.
    """
    with classroom.db.read() as session:
        for version in versions_of(session):
            if name in (version.name, f"{version.name}@{version.hash}"):
                data = session.get_one(GameFile, version.id).data
                return attachment(data, f"{version.name.replace('-', '_')}.py")
    raise NotFound("no_game", N_("No such game has been added."))
