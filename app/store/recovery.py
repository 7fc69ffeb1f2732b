"""Saying that a class's database is damaged or gone, and how to get the class back."""

import shlex
from collections.abc import Iterator
from contextlib import contextmanager

from app.store.faults import Damaged
from app.store.folder import DataFolder
from app.store.kept_backups import latest_good_backup
from engine.text import N_, BadInput


def damage_notice(folder: DataFolder) -> BadInput:
    """For the site, where anyone may read it."""
    if latest := latest_good_backup(folder):
        message = N_(
            "The class's database is damaged, so nothing can be saved. Tell your teacher, who can "
            "stop the server and restore the latest good backup: %(backup)s in the data folder."
        )
        return BadInput("bad_database", message, backup=latest.name)
    message = N_(
        "The class's database is damaged, so nothing can be saved. Tell your teacher, who can "
        "stop the server and restore a downloaded backup. The data folder has no good one."
    )
    return BadInput("bad_database", message)


@contextmanager
def explaining_damage(folder: DataFolder) -> Iterator[None]:
    """For the terminal."""
    try:
        yield
    except Damaged:
        raise _with_remedy(
            "bad_database",
            folder,
            N_(
                "The database %(database)s is damaged. "
                "To go back to the latest good backup, run: %(command)s"
            ),
            N_(
                "The database %(database)s is damaged, and its folder has no good backup. "
                "If you have one elsewhere, run: %(command)s"
            ),
        ) from None


def lost_class(folder: DataFolder) -> BadInput:
    return _with_remedy(
        "lost_database",
        folder,
        N_(
            "This folder held a class, but %(database)s is missing or empty. For a new class, "
            "use another folder. To go back to the latest good backup, run: %(command)s"
        ),
        N_(
            "This folder held a class, but %(database)s is missing or empty. For a new class, "
            "use another folder. Otherwise put the database back (look in any replaced-… folder "
            "beside it), or find a backup and run: %(command)s"
        ),
    )


def _with_remedy(code: str, folder: DataFolder, with_backup: str, without: str) -> BadInput:
    latest = latest_good_backup(folder)
    file = str(latest.path) if latest else "FILE"
    command = shlex.join(["nodefarm", "restore", file, "--data", str(folder.path), "--replace"])
    template = with_backup if latest else without
    return BadInput(code, template, database=folder.database, command=command)
