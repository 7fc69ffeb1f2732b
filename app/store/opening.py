"""Opening a class's database: whole, in this release's format, and new only in a new folder."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from app.store.database import Database
from app.store.faults import SQLITE_ERRORS, reporting_disk_faults
from app.store.folder import DataFolder
from app.store.migrate import format_of, migrate
from app.store.recovery import explaining_damage, lost_class
from app.store.sqlite_files import check_whole, empty_journal, open_read_only


@contextmanager
def open_database(folder: DataFolder) -> Iterator[Database]:
    """The folder is held until the block ends. SQLite's errors in it become messages too."""
    with folder.held(may_be_new=True), explaining_damage(folder):
        with reporting_disk_faults(folder.database):
            _prepare(folder)
            db = Database(folder.database)
        with closing(db), reporting_disk_faults(folder.database, SQLITE_ERRORS):
            yield db


def _prepare(folder: DataFolder) -> None:
    if folder.first_draft.exists() and not folder.database.exists():
        _create(folder)
    if format_of(folder.database) is None:
        raise lost_class(folder)
    folder.first_draft.unlink(missing_ok=True)  # A restore may have followed a killed start.
    with open_read_only(folder.database) as connection:
        check_whole(connection)
    migrate(folder.database)


def _create(folder: DataFolder) -> None:
    """One rename both gives the folder its database and ends its being new."""
    draft = folder.first_draft
    for journal in folder.path.glob(f"{draft.name}-*"):
        journal.unlink()
    draft.write_bytes(b"")
    migrate(draft)
    empty_journal(draft)
    draft.rename(folder.database)
