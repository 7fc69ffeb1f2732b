"""A game's file on disk, and the name that it goes by."""

import hashlib
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from engine.house import STARTER
from engine.one_file.description import Description, Words, describe
from engine.strategy.source import LARGEST_SOURCE, read_source
from engine.text import N_, BadInput

EXAMPLE = Path(__file__).with_name("secretary.py")


@dataclass(frozen=True)
class GameText:
    name: str
    """The file's name with hyphens for underscores, then `@` and the SHA-256 of `data`."""
    data: bytes
    source: str
    description: Description


def short_name(path: Path) -> str:
    return re.sub(r"[\W_]+", "-", path.stem.lower()).strip("-")[:40] or "game"


def read_game(path: Path, known_as: str = "") -> GameText:
    """A file whose hash is in `known_as` takes that name, whatever it is called here."""
    try:
        with path.open("rb") as file:
            data = file.read(LARGEST_SOURCE + 1)
    except OSError as error:
        raise BadInput(
            "unreadable", N_("Cannot read %(path)s: %(reason)s."), path=path, reason=error.strerror
        ) from None
    try:
        source = read_source(data)
    except BadInput as error:
        raise BadInput(
            error.code,
            N_("%(path)s is not a game: that is Python text in UTF-8, of at most %(limit)s KiB."),
            path=path,
            limit=LARGEST_SOURCE // 1024,
        ) from None
    name = f"{short_name(path)}@{hashlib.sha256(data).hexdigest()}"
    name = known_as if hash_in(known_as) == hash_in(name) else name
    return GameText(name, data, source, describe(name, source))


def hash_in(name: str) -> str:
    """Empty for a built-in game."""
    return name.partition("@")[2]


def stand_in(name: str, parameters: Mapping[str, Any]) -> Description:
    """For a contest whose game is gone. It keeps the name and numbers that were committed to."""
    declared = {
        key: [value, key] if type(value) is bool else [value, value, value, key]
        for key, value in ({"rounds": 1, **parameters}).items()
        if isinstance(value, int | float)
    }
    title = name.partition("@")[0]
    families: dict[str, Words] = (
        {parameters.get("family") or title: title} if "family" in parameters else {}
    )
    strategies = {STARTER: "def decide(state):\n    pass\n"}
    return Description(
        title, title, declared, strategies, STARTER, [], {}, title, {}, families, {}, {}
    )
