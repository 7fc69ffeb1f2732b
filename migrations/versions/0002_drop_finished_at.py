"""Drops the time at which a run finished, which nothing read."""

from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    # SQLite before 3.35 cannot drop a column, so the table is copied, and must keep its numbering.
    with op.batch_alter_table("run", table_kwargs={"sqlite_autoincrement": True}) as run:
        run.drop_column("finished_at")
