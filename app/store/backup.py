"""A backup is a ZIP of the database as it stood at one moment, and the teacher's token."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from app.clock import now
from app.private_files import private_draft
from app.store.folder import DATABASE, TEACHER_TOKEN
from engine.text import N_, BadInput


def time_stamp() -> str:
    return f"{now():%Y%m%d-%H%M%S}Z"


def backup_name() -> str:
    return f"nodefarm-backup-{time_stamp()}.zip"


def open_read_only(database: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{database.resolve().as_uri()}?mode=ro", uri=True, timeout=30))


@contextmanager
def reporting_disk_faults(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        raise BadInput(
            "disk_fault",
            N_("Could not finish with %(path)s: %(problem)s"),
            path=path,
            problem=getattr(error, "strerror", None) or error,
        ) from None


def pack_class(database: Path, file: IO[bytes], scratch: Path) -> None:
    """Safe beside a running server: SQLite copies one snapshot, and holds up no writer."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        snapshot = Path(folder, DATABASE)
        with open_read_only(database) as live, closing(sqlite3.connect(snapshot)) as copy:
            copy.execute("PRAGMA synchronous = OFF")
            live.backup(copy)
        snapshot.chmod(0o600)  # Which it then has when someone unzips it by hand.
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(snapshot, DATABASE)
            if (token := database.with_name(TEACHER_TOKEN)).exists():
                archive.write(token, TEACHER_TOKEN)


def write_backup(database: Path, target: Path) -> None:
    """The file appears whole or not at all, and never in place of another."""
    with reporting_disk_faults(target):
        if not (database.is_file() and database.stat().st_size):
            raise BadInput("no_class", N_("There is no class in %(path)s."), path=database.parent)
        if target.exists():
            raise BadInput(
                "file_exists", N_("%(path)s exists already. Choose another name."), path=target
            )
        with private_draft(target) as file:
            pack_class(database, file, scratch=target.parent)
