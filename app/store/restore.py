"""Bringing a class back from a backup. The data folder is not touched until the file is checked."""

import shutil
import sqlite3
import tempfile
import zlib
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from app.private_files import private_draft
from app.store.backup import open_read_only, reporting_disk_faults, time_stamp
from app.store.folder import DATABASE, TEACHER_TOKEN, DataFolder
from app.store.migrate import check_not_newer, format_of
from engine.text import N_, BadInput


def restore_backup(backup: Path, folder: DataFolder, replace: bool) -> Path | None:
    """Returns where the class that was in the folder has been moved, if there was one."""
    with tempfile.TemporaryDirectory() as scratch:
        unpacked = DataFolder(Path(scratch))
        with reporting_disk_faults(backup):
            _unpack(backup, unpacked)
        with folder.held(), reporting_disk_faults(folder.path):
            occupied = folder.database.stat().st_size > 0
            if occupied and not replace:
                raise BadInput(
                    "folder_not_empty",
                    N_(
                        "%(path)s holds a class already. Restore into an empty folder, "
                        "or add --replace, which moves that class aside."
                    ),
                    path=folder.path,
                )
            # The long copy comes first, so that a full disk leaves the old class where it was.
            with private_draft(folder.database) as draft, unpacked.database.open("rb") as source:
                shutil.copyfileobj(source, draft)
                draft.flush()
                aside = _move_aside(folder) if occupied else None
                for journal in folder.path.glob(f"{DATABASE}-*"):
                    journal.unlink()  # SQLite would replay it over the restored pages.
            # A token that is here may be newer than the backup's, and must not be undone.
            if unpacked.teacher_token.exists() and not folder.teacher_token.exists():
                with private_draft(folder.teacher_token) as draft:
                    draft.write(unpacked.teacher_token.read_bytes())
    return aside


def _unpack(backup: Path, unpacked: DataFolder) -> None:
    broken = BadInput(
        "bad_backup",
        N_("%(path)s is not a whole Node Farm backup. Nothing has been changed."),
        path=backup,
    )
    try:
        with ZipFile(backup) as archive:  # It checks each file's CRC as it reads.
            archive.extract(DATABASE, unpacked.path)
            if TEACHER_TOKEN in archive.namelist():
                archive.extract(TEACHER_TOKEN, unpacked.path)
        with open_read_only(unpacked.database) as connection:
            sound = connection.execute("PRAGMA quick_check").fetchall() == [("ok",)]
    except (BadZipFile, KeyError, EOFError, RuntimeError, zlib.error, sqlite3.DatabaseError):
        raise broken from None
    if not sound or (format_ := format_of(unpacked.database)) is None:
        raise broken
    check_not_newer(format_, backup)


def _move_aside(folder: DataFolder) -> Path:
    """Moved and not backed up, because the usual reason for a restore is that it is damaged."""
    aside = Path(tempfile.mkdtemp(prefix=f"replaced-{time_stamp()}-", dir=folder.path))
    for file in sorted(folder.path.glob(f"{DATABASE}*")):
        file.rename(aside / file.name)
    return aside
