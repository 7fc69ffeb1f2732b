"""Records which entries play as a withheld strategy does, and what the teacher has allowed."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("contest", sa.Column("released", sa.JSON(), nullable=False, server_default="[]"))
    for column in (
        sa.Column("plays_as", sa.String()),
        sa.Column("maps_alike", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("allowed", sa.Boolean(), nullable=False, server_default="0"),
    ):
        op.add_column("submission", column)
