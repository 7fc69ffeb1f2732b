"""Sessions on the SQLite file: any number of readers, and one writer at a time."""

import logging
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, Connection, Engine, event
from sqlalchemy.engine import ExceptionContext
from sqlmodel import Session, create_engine

from app.store.faults import Damaged, is_damage
from app.store.sqlite_files import size_of

log = logging.getLogger("nodefarm")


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
        self._inode = path.stat().st_ino
        self._damaged = False
        for engine in (self._readers, *self._writers.values()):
            event.listen(engine, "handle_error", self._notice)

    def _notice(self, context: ExceptionContext) -> None:
        if is_damage(context.original_exception):
            self.mark_damaged()

    def mark_damaged(self) -> None:
        if not self._damaged:
            log.error("The database %s is damaged or gone. Nothing more will be saved.", self.path)
        self._damaged = True

    def is_damaged(self) -> bool:
        """Whether anything has met damage since the start. Asking costs one `stat`."""
        # SQLite goes on writing to a file that was deleted or replaced, and all of that is lost.
        try:
            file = self.path.stat()
        except FileNotFoundError:
            file = None
        if not (file and file.st_size and file.st_ino == self._inode):
            self.mark_damaged()
        return self._damaged

    def size(self) -> int:
        """In bytes, with the journal."""
        return size_of(self.path) + size_of(Path(f"{self.path}-wal"))

    def read(self) -> Session:
        """One consistent snapshot, to use in a `with`."""
        return Session(self._readers, autoflush=False)

    @contextmanager
    def write(self, *, durable: bool = True, visible: bool = True) -> Iterator[Session]:
        """One transaction, which is on disk when the block ends.

        What would simply be judged again after a power cut need not be `durable`.
        """
        with self._turn:
            if self.is_damaged():  # A restore would undo what we had acknowledged.
                raise Damaged("the database is damaged")
            with Session(self._writers[durable], expire_on_commit=False) as session:
                yield session
                session.commit()
            self.version += visible

    def compact(self) -> bool:
        """Rewrite the file and empty its journal, so that nothing deleted is left in either.

        False if a reader kept the journal in use.
        """
        with self._turn, closing(self._writers[True].raw_connection()) as connection:
            cursor = connection.cursor()
            cursor.execute("VACUUM")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return not cursor.fetchall()[0][0]

    def close(self) -> None:
        for engine in (self._readers, *self._writers.values()):
            engine.dispose()
