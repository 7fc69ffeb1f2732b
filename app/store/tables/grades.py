from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel

from app.clock import now
from app.store.tables.base import Numbered


class Scale(SQLModel, table=True):
    """How a contest turns shares into scores. One that keeps the default has no row."""

    contest_id: int = Field(foreign_key="contest.id", primary_key=True, ondelete="CASCADE")
    anchors: list[dict[str, Any]] = Field(sa_type=JSON)


class ScoreRelease(Numbered, table=True):
    """Students see their scores while its publication is the current one."""

    publication_id: int = Field(foreign_key="publication.id", index=True, ondelete="CASCADE")
    points: list[list[float]] = Field(sa_type=JSON)
    """The scale as shares and scores, so that no upgrade can move a score that was shown."""
    shown: dict[str, float] = Field(sa_type=JSON)
    """Each person's score by player id, since a change of team or link can move it later."""
    released_at: datetime = Field(default_factory=now)
    taken_back_at: datetime | None = None
