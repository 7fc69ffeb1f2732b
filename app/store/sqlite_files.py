"""A database as a file: reading it wherever it is, checking it, and making it fit to move."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from typing import IO

from app.store.faults import Damaged

SMALLEST_INDEX = 32 * 1024


def _connect(database: Path, options: str) -> sqlite3.Connection:
    uri = f"{database.resolve().as_uri()}?{options}"
    return sqlite3.connect(uri, uri=True, timeout=30, isolation_level=None)


def size_of(file: Path) -> int:
    return file.stat().st_size if file.exists() else 0


@contextmanager
def open_read_only(database: Path) -> Iterator[sqlite3.Connection]:
    """One snapshot, which holds up no writer. The folder may be read-only or full."""
    with ExitStack() as stack:
        connection = stack.enter_context(closing(_connect(database, "mode=ro")))
        try:
            connection.execute("BEGIN").execute("PRAGMA schema_version")
        except sqlite3.OperationalError:
            # SQLite could not make the journal's index. If a server were running, it would have.
            if size_of(Path(f"{database}-shm")) >= SMALLEST_INDEX:
                raise
            connection.close()
            # With no locks to share, it keeps that index in memory. `immutable` skips the journal.
            has_journal = size_of(Path(f"{database}-wal"))
            options = "mode=ro&vfs=unix-none" if has_journal else "immutable=1"
            connection = stack.enter_context(closing(_connect(database, options)))
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
        try:
            yield connection
        except UnicodeDecodeError as error:  # SQLite's complaint quotes the damaged bytes.
            raise Damaged from error


@contextmanager
def nameless_database(
    folder: Path, options: str, size: int = 0
) -> Iterator[tuple[IO[bytes], sqlite3.Connection]]:
    """A file and a connection to it. It loses its name while empty, so a kill leaves no copy."""
    with ExitStack() as stack:
        with tempfile.NamedTemporaryFile(dir=folder) as named:
            file = stack.enter_context(Path(named.name).open("r+b"))
            file.truncate(size)  # SQLite asks an `immutable` file for its size only on opening it.
            connection = stack.enter_context(closing(_connect(Path(named.name), options)))
        yield file, connection


def check_whole(connection: sqlite3.Connection) -> None:
    """Read every page, and compare every index with its table."""
    if connection.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise Damaged


def format_in(connection: sqlite3.Connection) -> str | None:
    """None for a database that has not been set up."""
    if not connection.execute("PRAGMA table_info(alembic_version)").fetchall():
        return None
    found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    return found[0] if found else None


def empty_journal(database: Path) -> None:
    """Move the journal's writes into the database, after which that one file is the class."""
    with closing(_connect(database, "mode=rw")) as connection:
        if connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
            raise sqlite3.OperationalError("database is locked")
