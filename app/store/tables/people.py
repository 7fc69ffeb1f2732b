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
    holds_erased: bool = False
    """From an erasure until the data folder's files have been cleared of it too."""


class Player(Numbered, table=True):
    """A name under which files are sent."""

    kind: str = "person"
    """Or a `team`, the `staff` when they try a file, or what is left of someone `erased`."""
    nickname: str
    nickname_key: str = Field(unique=True)
    nickname_skeleton: str = Field(default="", index=True)
    recovery_hash: str = Field(unique=True)
    attempt_hash: str | None = Field(default=None, index=True)
    """Of the key with which a first join can be repeated if its reply was lost."""
    hidden: bool = False
    created_at: datetime = Field(default_factory=now)


class Device(Numbered, table=True):
    player_id: int = Field(foreign_key="player.id", index=True)
    token_hash: str = Field(unique=True)
    user_agent: str
    created_at: datetime = Field(default_factory=now)


class Assistant(Numbered, table=True):
    name: str = Field(unique=True)
    token_hash: str = Field(unique=True)
    created_at: datetime = Field(default_factory=now)


class TeacherSession(SQLModel, table=True):
    token_hash: str = Field(primary_key=True)
    expires_at: datetime
    assistant_id: int | None = None
    """Whose it is, if not the teacher's own. It ends when that assistant is gone."""


class Student(Numbered, table=True):
    """A row of the roster, for the staff's eyes alone."""

    number: str = Field(unique=True)
    name: str
    section: str = ""
    columns: dict[str, str] = Field(default_factory=dict, sa_type=JSON)
    join_code: str = Field(unique=True)
    player_id: int | None = Field(default=None, foreign_key="player.id", unique=True)
    dropped: bool = False


class Action(Numbered, table=True):
    """A line of the log."""

    at: datetime = Field(default_factory=now)
    role: str = "teacher"
    """Of the one who did it: `teacher`, `assistant` or `student`."""
    actor: str = ""
    """An assistant's name."""
    kind: str
    details: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
