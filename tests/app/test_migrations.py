import sqlite3
from contextlib import closing

from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlmodel import SQLModel, select

from app.store.database import Database, connect
from app.store.migrate import alembic_config, format_of, known_formats, migrate
from app.store.tables import Publication, Run, RunEntry

# Every number and string is 1, so that each foreign key finds its row.
SAMPLES = {"DATETIME": "2026-06-01 12:00:00.000000", "JSON": '{"rounds": 7}', "BLOB": b"bytes"}


def first_format(path):
    """A database in format 0001, with a row in every table."""
    engine = connect(path)
    with engine.begin() as connection:
        config = alembic_config()
        config.attributes["connection"] = connection
        command.upgrade(config, "0001")
    engine.dispose()
    with closing(sqlite3.connect(path)) as db, db:
        for table in tables_in(db):
            types = db.execute("SELECT type FROM pragma_table_info(?)", [table])
            row = [SAMPLES.get(type_, 1) for (type_,) in types]
            db.execute(f"INSERT INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def tables_in(db):
    names = db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name for (name,) in names} - {"alembic_version", "sqlite_sequence"}


def contents(path):
    with closing(sqlite3.connect(path)) as db:
        db.row_factory = sqlite3.Row
        assert db.execute("PRAGMA foreign_key_check").fetchall() == []
        rows = {
            name: list(map(dict, db.execute(f"SELECT * FROM {name}"))) for name in tables_in(db)
        }
        return rows | {"last ids": dict(db.execute("SELECT name, seq FROM sqlite_sequence"))}


def test_migrations_give_the_tables_that_the_code_declares(tmp_path):
    migrate(tmp_path / "new.db")
    with connect(tmp_path / "new.db").connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), SQLModel.metadata) == []


def test_a_database_in_the_first_format_opens_whole(tmp_path):
    first_format(path := tmp_path / "old.db")
    expected = contents(path)
    del expected["run"][0]["finished_at"]
    migrate(path)
    assert format_of(path) == known_formats()[0]
    assert contents(path) == expected
    with closing(Database(path)) as db, db.read() as session:
        run = session.exec(select(Run).join(RunEntry).join(Publication)).one()
        assert run.parameters == {"rounds": 7}
