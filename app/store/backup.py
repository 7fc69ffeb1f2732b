"""A backup is a ZIP of the database as it stood at one moment, and the teacher's token."""

import errno
import os
import shutil
from pathlib import Path
from typing import IO
from zipfile import ZIP_DEFLATED, ZipFile

from app.private_files import private_draft
from app.store.faults import reporting_disk_faults
from app.store.folder import DATABASE, TEACHER_TOKEN, DataFolder
from app.store.kept_backups import next_path, time_stamp
from app.store.sqlite_files import (
    check_whole,
    format_in,
    nameless_database,
    open_read_only,
    size_of,
)
from engine.text import N_, BadInput


def backup_name() -> str:
    return f"nodefarm-backup-{time_stamp()}.zip"


def pack_class(database: Path, file: IO[bytes], scratch: Path) -> None:
    """Safe beside a running server. `file` is in the folder `scratch`. It may raise `Damaged`."""
    no_class = BadInput("no_class", N_("There is no class in %(path)s."), path=database.parent)
    with reporting_disk_faults(token_file := database.with_name(TEACHER_TOKEN)):
        token = token_file.read_bytes() if token_file.exists() else None
    with reporting_disk_faults(database):
        if not size_of(database):
            raise no_class
        with open_read_only(database) as live:
            check_whole(live)
            if not format_in(live):
                raise no_class
            # The check has read every page, so a fault from here on is in the writing.
            with (
                reporting_disk_faults(scratch),
                nameless_database(scratch, "mode=rw") as (snapshot, copy),
            ):
                copy.execute("PRAGMA journal_mode = OFF").execute("PRAGMA synchronous = OFF")
                live.backup(copy)
                live.close()  # An open snapshot makes the server's journal grow.
                _zip(snapshot, token, file)


def _zip(snapshot: IO[bytes], token: bytes | None, file: IO[bytes]) -> None:
    with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open(DATABASE, "w", force_zip64=True) as packed:
            shutil.copyfileobj(snapshot, packed, 2**20)
        if token:
            archive.writestr(TEACHER_TOKEN, token)
    with ZipFile(file) as written:
        if written.testzip():
            raise OSError(errno.EIO, os.strerror(errno.EIO))


def write_backup(database: Path, target: Path) -> None:
    """The file appears whole or not at all, and never in place of another."""
    with reporting_disk_faults(target):
        if target.exists():
            raise BadInput(
                "file_exists", N_("%(path)s exists already. Choose another name."), path=target
            )
        with private_draft(target) as file:
            pack_class(database, file, scratch=target.parent)


def keep_backup(database: Path, occasion: str) -> Path:
    """Add one to those in the data folder."""
    folder = DataFolder(database.parent)
    with reporting_disk_faults(folder.backups):
        folder.backups.mkdir(mode=0o700, exist_ok=True)
        for draft in folder.backups.glob(".draft-*"):  # A kill may leave one on some file systems.
            draft.unlink()
        write_backup(database, target := next_path(folder, occasion))
    return target
