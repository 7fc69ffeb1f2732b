"""Adds a contest's scale, the release of its scores, and the strategy that anchors a run's top."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column(
        "runentry", sa.Column("only_anchors", sa.Boolean(), nullable=False, server_default="0")
    )
    contest = sa.ForeignKey("contest.id", ondelete="CASCADE")
    op.create_table(
        "scale",
        sa.Column("contest_id", sa.Integer(), contest, primary_key=True),
        sa.Column("anchors", sa.JSON(), nullable=False),
    )
    publication = sa.ForeignKey("publication.id", ondelete="CASCADE")
    op.create_table(
        "scorerelease",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("publication_id", sa.Integer(), publication, nullable=False, index=True),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("shown", sa.JSON(), nullable=False),
        sa.Column("released_at", sa.DateTime(), nullable=False),
        sa.Column("taken_back_at", sa.DateTime()),
        sqlite_autoincrement=True,
    )
