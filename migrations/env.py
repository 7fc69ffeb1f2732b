"""Alembic's entry point. `app.store.migrate` gives it the connection."""

from alembic import context
from sqlmodel import SQLModel

import app.store.tables  # noqa: F401  Fills the metadata.

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=SQLModel.metadata,
    render_as_batch=True,
)
context.run_migrations()
