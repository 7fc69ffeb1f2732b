from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel

from app.store.database import connect
from app.store.migrate import migrate


def test_migrations_give_the_tables_that_the_code_declares(tmp_path):
    migrate(tmp_path / "new.db")
    with connect(tmp_path / "new.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []
