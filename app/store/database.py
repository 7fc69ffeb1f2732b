"""Sessions on the SQLite file: any number of readers, and one writer at a time."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, event
from sqlmodel import Session, create_engine


def connect(path: Path, *pragmas: str, begin: str = "BEGIN") -> Engine:
    # No cap on connections: a reader on the event loop must never wait for one.
    # No parameters in errors: they would carry secrets into the log.
    url = URL.create("sqlite", database=str(path))
    engine = create_engine(url, pool_size=8, max_overflow=-1, hide_parameters=True)

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        # The driver would not begin before a SELECT, so two reads could disagree.
        connection.isolation_level = None
        for pragma in ("busy_timeout = 30000", "journal_mode = WAL", *pragmas):
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine, "begin")
    def start(connection: Connection) -> None:
        connection.connection.cursor().execute(begin)

    return engine


class Database:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.version = 0
        """Goes up with every write that a page could show, which is what outdates caches."""
        self._turn = threading.Lock()
        self._readers = connect(path, "query_only = ON")
        self._writers = {
            durable: connect(
                path, "foreign_keys = ON", f"synchronous = {level}", begin="BEGIN IMMEDIATE"
            )
            for durable, level in ((True, "FULL"), (False, "NORMAL"))
        }

    def read(self) -> Session:
        """One consistent snapshot, to use in a `with`."""
        return Session(self._readers, autoflush=False)

    @contextmanager
    def write(self, *, durable: bool = True, visible: bool = True) -> Iterator[Session]:
        """One transaction, which is on disk when the block ends.

        What would simply be judged again after a power cut need not be `durable`.
        """
        with self._turn:
            with Session(self._writers[durable], expire_on_commit=False) as session:
                yield session
                session.commit()
            self.version += visible

    def close(self) -> None:
        for engine in (self._readers, *self._writers.values()):
            engine.dispose()
