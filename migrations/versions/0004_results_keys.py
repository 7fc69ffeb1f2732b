"""Lets an entry have results of its own, apart from those that its file has in other runs."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.add_column("run", sa.Column("model_id", sa.Integer()))
    op.add_column("run", sa.Column("replayed", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column(
        "runentry", sa.Column("results_key", sa.String(), nullable=False, server_default="")
    )
    op.add_column("runentry", sa.Column("earlier_key", sa.String()))
    op.add_column("runentry", sa.Column("after_timeouts", sa.String()))
    op.execute("UPDATE runentry SET results_key = source_hash")
