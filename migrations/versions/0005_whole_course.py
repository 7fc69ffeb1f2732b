"""Adds assistants, sections, teams, announcements, the current contest and how nicknames look."""

from typing import Any

import sqlalchemy as sa
from alembic import op

from app.people.look_alikes import skeleton

revision = "0005"
down_revision = "0004"


def _add(table: str, name: str, type_: type[sa.types.TypeEngine[Any]], default: str) -> None:
    op.add_column(table, sa.Column(name, type_(), nullable=False, server_default=default))


def upgrade() -> None:
    _add("action", "role", sa.String, "teacher")
    _add("action", "actor", sa.String, "")
    _add("classrecord", "holds_erased", sa.Boolean, "0")
    _add("contest", "section_deadlines", sa.JSON, "{}")
    _add("contest", "team_size", sa.Integer, "1")
    _add("contest", "is_current", sa.Boolean, "0")
    _add("entry", "extra_uploads", sa.Integer, "0")
    _add("player", "kind", sa.String, "person")
    _add("player", "nickname_skeleton", sa.String, "")
    _add("student", "section", sa.String, "")
    op.add_column("player", sa.Column("attempt_hash", sa.String()))
    op.add_column("submission", sa.Column("uploader_id", sa.Integer()))
    op.add_column("teachersession", sa.Column("assistant_id", sa.Integer()))
    op.create_index("ix_player_attempt_hash", "player", ["attempt_hash"])
    database = op.get_bind()
    update = sa.text("UPDATE player SET nickname_skeleton = :looks WHERE id = :id")
    for id_, nickname in database.execute(sa.text("SELECT id, nickname FROM player")).all():
        database.execute(update, {"looks": skeleton(nickname), "id": id_})
    op.create_index("ix_player_nickname_skeleton", "player", ["nickname_skeleton"])
    op.create_table(
        "assistant",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("token_hash", sa.String(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.UniqueConstraint("name", name="uq_assistant_name"),
        sa.UniqueConstraint("token_hash", name="uq_assistant_token_hash"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "announcement",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column(
            "contest_id", sa.Integer(), sa.ForeignKey("contest.id"), nullable=False, index=True
        ),
        sa.Column("text", sa.String(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "team",
        sa.Column("id", sa.Integer(), sa.ForeignKey("player.id"), primary_key=True),
        sa.Column(
            "contest_id", sa.Integer(), sa.ForeignKey("contest.id"), nullable=False, index=True
        ),
        sa.Column("invitation", sa.String()),
        sa.UniqueConstraint("invitation", name="uq_team_invitation"),
    )
    op.create_table(
        "member",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("team_id", sa.Integer(), sa.ForeignKey("team.id"), nullable=False, index=True),
        sa.Column("player_id", sa.Integer(), sa.ForeignKey("player.id"), index=True),
        sa.Column("student_id", sa.Integer(), sa.ForeignKey("student.id"), index=True),
        sqlite_autoincrement=True,
    )
