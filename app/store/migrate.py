"""Brings a database up to this release's format."""

import logging
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from app.paths import resource
from app.store.backup import keep_backup
from app.store.database import connect
from app.store.faults import reporting_disk_faults
from app.store.folder import DataFolder
from app.store.kept_backups import prune
from app.store.recovery import explaining_damage
from app.store.sqlite_files import format_in, open_read_only, size_of
from engine.text import N_, BadInput

log = logging.getLogger("nodefarm")


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    return config


def known_formats() -> list[str]:
    """Newest first."""
    scripts = ScriptDirectory.from_config(alembic_config())
    return [script.revision for script in scripts.walk_revisions()]


def format_of(path: Path) -> str | None:
    """None for a database that has not been set up. Asking changes nothing in it."""
    with explaining_damage(DataFolder(path.parent)), reporting_disk_faults(path):
        if not size_of(path):  # SQLite would delete the journal of an empty file.
            return None
        with open_read_only(path) as connection:
            return format_in(connection)


def check_not_newer(format_: str, path: Path) -> None:
    if format_ not in known_formats():
        raise BadInput(
            "newer_release",
            N_(
                "%(path)s comes from a newer release of Node Farm (format %(format)s). "
                "Upgrade Node Farm to use it. Nothing has been changed."
            ),
            path=path,
            format=format_,
        )


def migrate(path: Path) -> None:
    if format_ := format_of(path):
        check_not_newer(format_, path)
        if format_ == known_formats()[0]:
            return
        log.info("Backed up to %s before migrating", keep_backup(path, f"format-{format_}"))
        prune(DataFolder(path.parent))
    engine = connect(path, "synchronous = FULL", begin="BEGIN IMMEDIATE")
    try:
        # One transaction, so that a kill half-way leaves the old format whole.
        with engine.begin() as connection:
            config = alembic_config()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()
