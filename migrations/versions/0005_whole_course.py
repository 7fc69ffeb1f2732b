"""Adds sections."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("student", sa.Column("section", sa.String(), nullable=False, server_default=""))
