"""Gives each run and publication the last upload before it, so that no clock orders them."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    for table in ("run", "publication"):
        column = sa.Column("last_upload_id", sa.Integer(), nullable=False, server_default="0")
        op.add_column(table, column)
    # Older rows have only their times, which a clock that was set back has put out of order.
    # In doubt, a run counts an upload as earlier, which leaves nobody out. Its entries were.
    op.execute("""
        UPDATE run SET last_upload_id = max(
            (SELECT coalesce(max(id), 0) FROM submission WHERE received_at <= run.created_at),
            (SELECT coalesce(max(submission_id), 0) FROM runentry WHERE run_id = run.id)
        )
    """)
    # In doubt, a publication counts it as later, so that revealed seeds do not judge it.
    op.execute("""
        UPDATE publication SET last_upload_id = max(
            coalesce(
                (SELECT min(id) - 1 FROM submission WHERE received_at > publication.published_at),
                (SELECT max(id) FROM submission),
                0
            ),
            (SELECT coalesce(max(submission_id), 0) FROM runentry WHERE run_id = publication.run_id)
        )
    """)
