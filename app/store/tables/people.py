from datetime import datetime
from typing import Any

from sqlmodel import JSON, Field, SQLModel

from app.clock import now
from app.store.tables.base import Numbered


class ClassRecord(Numbered, table=True):
    """The one class that this server is."""

    tag: str
    """Names its cookies, which browsers would share between classes on one host."""
    admission: str = "open"
    """`open`, `class_code` or `roster`."""
    class_code: str | None = None


class Player(Numbered, table=True):
    nickname: str
    nickname_key: str = Field(unique=True)
    recovery_hash: str = Field(unique=True)
    hidden: bool = False
    created_at: datetime = Field(default_factory=now)


class Device(Numbered, table=True):
    player_id: int = Field(foreign_key="player.id", index=True)
    token_hash: str = Field(unique=True)
    user_agent: str
    created_at: datetime = Field(default_factory=now)


class TeacherSession(SQLModel, table=True):
    token_hash: str = Field(primary_key=True)
    expires_at: datetime


class Student(Numbered, table=True):
    """A row of the roster, for the teacher's eyes alone."""

    number: str = Field(unique=True)
    name: str
    section: str = ""
    columns: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    join_code: str = Field(unique=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", unique=True)
    dropped: bool = False


class Action(Numbered, table=True):
    """Something that the teacher did."""

    at: datetime = Field(default_factory=now)
    kind: str
    details: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
