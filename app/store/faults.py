"""Telling a damaged database from a disk that is full or failing."""

import errno
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from sqlalchemy.exc import DBAPIError, OperationalError

from engine.text import N_, BadInput


class Damaged(Exception):
    """The database is damaged, or its file has gone from under the server."""


SQLITE_ERRORS = (sqlite3.Error, DBAPIError)
CANNOT_WRITE = (OperationalError, Damaged)


def sqlite_code(error: BaseException) -> int:
    """The extended result code, whose lowest byte is the primary one. 0 for any other error."""
    return getattr(getattr(error, "orig", error), "sqlite_errorcode", 0)


def is_damage(error: BaseException) -> bool:
    if str(error) == "unsupported file format":  # A damaged header, which has no code of its own.
        return True
    codes = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
    return isinstance(error, Damaged) or sqlite_code(error) & 0xFF in codes


@contextmanager
def reporting_disk_faults(
    path: Path, kinds: tuple[type[Exception], ...] = (OSError, *SQLITE_ERRORS)
) -> Iterator[None]:
    """Blames `path`, so the block should touch nothing else. Damage is raised as `Damaged`."""
    try:
        yield
    except kinds as error:
        if is_damage(error):
            raise Damaged from error
        problem = getattr(error, "strerror", None) or getattr(error, "orig", error)
        if sqlite_code(error) in (sqlite3.SQLITE_FULL, sqlite3.SQLITE_IOERR_SHMSIZE):
            problem = os.strerror(errno.ENOSPC)
        raise BadInput(
            "disk_fault",
            N_("Could not finish with %(path)s: %(problem)s"),
            path=path,
            problem=problem,
        ) from None
