"""Bringing a class back from a backup. The data folder is not touched until the file is checked."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import IO
from zipfile import ZipFile

from app.private_files import private_draft
from app.store.faults import Damaged, reporting_disk_faults
from app.store.folder import DATABASE, TEACHER_TOKEN, DataFolder
from app.store.kept_backups import BAD_ZIP, time_stamp
from app.store.migrate import check_not_newer
from app.store.sqlite_files import (
    check_whole,
    empty_journal,
    format_in,
    nameless_database,
    size_of,
)
from engine.text import N_, BadInput


def restore_backup(backup: Path, folder: DataFolder, replace: bool) -> Path | None:
    """Returns where the class that was in the folder has been moved, if there was one."""
    with _unpacked(backup) as (database, token), folder.held(), reporting_disk_faults(folder.path):
        if size_of(folder.database) and not replace:
            raise BadInput(
                "folder_not_empty",
                N_(
                    "%(path)s holds a class already. Restore into an empty folder, "
                    "or add --replace, which moves that class aside."
                ),
                path=folder.path,
            )
        # The old class stays in place, and whole, until the draft's one rename.
        with private_draft(folder.database) as draft:
            shutil.copyfileobj(database, draft)
            draft.flush()
            aside = _keep_aside(folder)
            for journal in folder.path.glob(f"{DATABASE}-*"):
                journal.unlink()  # SQLite would replay it over the restored pages.
        # A token that is here may be newer than the backup's, and must not be undone.
        if token and not folder.teacher_token.exists():
            with private_draft(folder.teacher_token) as draft:
                draft.write(token)
    return aside


@contextmanager
def _unpacked(backup: Path) -> Iterator[tuple[IO[bytes], bytes | None]]:
    """The database, checked, and the teacher's token."""
    broken = BadInput(
        "bad_backup",
        N_("%(path)s is not a whole Node Farm backup. Nothing has been changed."),
        path=backup,
    )
    scratch = Path(tempfile.gettempdir())
    with reporting_disk_faults(scratch), ExitStack() as stack:
        try:
            with reporting_disk_faults(backup):
                archive = stack.enter_context(ZipFile(backup))
                if archive.testzip():
                    raise broken
            size = archive.getinfo(DATABASE).file_size
            file, connection = stack.enter_context(nameless_database(scratch, "immutable=1", size))
            shutil.copyfileobj(stack.enter_context(archive.open(DATABASE)), file)
            file.flush()
            file.seek(0)
            check_whole(connection)
            format_ = format_in(connection)
        except (*BAD_ZIP, KeyError, UnicodeDecodeError, Damaged, sqlite3.DatabaseError):
            raise broken from None
        if format_ is None:
            raise broken
        check_not_newer(format_, backup)
        yield file, archive.read(TEACHER_TOKEN) if TEACHER_TOKEN in archive.namelist() else None


def _keep_aside(folder: DataFolder) -> Path | None:
    """Kept as it is and not backed up, because the usual reason for a restore is damage."""
    if size_of(folder.database):
        with suppress(sqlite3.Error, UnicodeDecodeError):  # Or else the journal is kept beside it.
            empty_journal(folder.database)
    files = list(filter(size_of, (folder.database, Path(f"{folder.database}-wal"))))
    if not files:
        return None
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{time_stamp()}-", dir=folder.path))
    for file in files:
        try:
            os.link(file, aside / file.name)
        except OSError:  # Not every file system has hard links.
            shutil.copy(file, aside)
    return aside
