"""Brings a database up to this release's format."""

from pathlib import Path

from alembic import command
from alembic.config import Config

from app.paths import resource
from app.store.database import connect


def alembic_config() -> Config:
    config = Config()
    config.set_main_option("script_location", str(resource("migrations")).replace("%", "%%"))
    return config


def migrate(path: Path) -> None:
    engine = connect(path, "synchronous = FULL", begin="BEGIN IMMEDIATE")
    try:
        # One transaction, so that a kill half-way leaves the old format whole.
        with engine.begin() as connection:
            config = alembic_config()
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()
