"""The backups that the server keeps in the data folder. Their numbers order them, not the clock."""

import re
import zlib
from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from app.clock import now
from app.store.folder import DataFolder

MOST_KEPT = {"daily": 7, "publication": 3, "format": 2}
BAD_ZIP = (BadZipFile, EOFError, RuntimeError, zlib.error)
_NAME = re.compile(rf"(\d+)-(\d{{8}}-\d{{6}}Z)-(({'|'.join(MOST_KEPT)})[\w-]*)\.zip")


@dataclass(frozen=True, order=True)
class KeptBackup:
    number: int
    at: datetime
    occasion: str
    """Its kind, and the publication's id or the database's format: `publication-4`."""
    kind: str
    path: Path

    @property
    def name(self) -> str:
        """From the data folder, whose own path is not for everyone to see."""
        return f"{self.path.parent.name}/{self.path.name}"

    def checksums(self) -> tuple[int, ...] | None:
        """Of the files in it. None unless it can be read to its end."""
        try:
            return _checksums(self.path, self.path.stat().st_ctime_ns, now().toordinal())
        except (OSError, *BAD_ZIP):
            return None


@lru_cache(maxsize=32)
def _checksums(path: Path, *read_again_after: int) -> tuple[int, ...] | None:
    with ZipFile(path) as archive:
        return None if archive.testzip() else tuple(each.CRC for each in archive.infolist())


def time_stamp() -> str:
    return f"{now():%Y%m%d-%H%M%S}Z"


def kept_backups(folder: DataFolder) -> list[KeptBackup]:
    """Newest first. Any other file there is the teacher's own."""
    found = []
    for path in folder.backups.glob("*.zip"):
        if name := _NAME.fullmatch(path.name):
            at = datetime.strptime(name[2], "%Y%m%d-%H%M%S%z")
            found.append(KeptBackup(int(name[1]), at, name[3], name[4], path))
    return sorted(found, reverse=True)


def latest_good_backup(folder: DataFolder) -> KeptBackup | None:
    return next((each for each in kept_backups(folder) if each.checksums()), None)


def next_path(folder: DataFolder, occasion: str) -> Path:
    number = 1 + max((each.number for each in kept_backups(folder)), default=0)
    return folder.backups / f"{number:05}-{time_stamp()}-{occasion}.zip"


def prune(folder: DataFolder) -> None:
    """Each kind is counted apart, so that a day of corrections does not push out the week."""
    kept = kept_backups(folder)
    for kind, most in MOST_KEPT.items():
        for old in [each for each in kept if each.kind == kind][most:]:
            old.path.unlink()
