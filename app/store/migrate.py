"""Brings a database up to this release's format."""

import logging
import sqlite3
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.script import ScriptDirectory

from app.paths import resource
from app.store.backup import open_read_only, reporting_disk_faults, time_stamp, write_backup
from app.store.database import connect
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
    if not path.exists():
        return None
    try:
        with open_read_only(path) as connection:
            if not connection.execute("PRAGMA table_info(alembic_version)").fetchall():
                return None
            found = connection.execute("SELECT version_num FROM alembic_version").fetchone()
    except sqlite3.DatabaseError as error:
        raise BadInput(
            "bad_database",
            N_(
                "The database %(path)s cannot be read (%(problem)s). "
                "If it is damaged, use nodefarm restore."
            ),
            path=path,
            problem=error,
        ) from None
    return found[0] if found else None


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
        _back_up(path, format_)
    engine = connect(path, "synchronous = FULL", begin="BEGIN IMMEDIATE")
    try:
        # One transaction, so that a kill half-way leaves the old format whole.
        with engine.begin() as connection:
            config = alembic_config()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()


def _back_up(path: Path, format_: str) -> None:
    target = path.with_name("backups") / f"format-{format_}-{time_stamp()}.zip"
    with reporting_disk_faults(target):
        target.parent.mkdir(mode=0o700, exist_ok=True)
    write_backup(path, target)
    log.info("Backed up to %s before migrating", target)
