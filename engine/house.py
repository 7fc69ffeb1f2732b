"""House strategies: ordinary strategy files, in the `strategies` folder of each game."""

import re
from importlib.resources import files
from importlib.resources.abc import Traversable

from engine.game import Game
from engine.text import N_, BadInput

ORACLE = "oracle"
STARTER = "starter"


def _files(game: Game) -> dict[str, Traversable]:
    package = files(game.__module__.rpartition(".")[0])
    return {
        each.name.removesuffix(".py").replace("_", "-"): each
        for folder in game.house_folders
        for each in sorted((package / folder).iterdir(), key=lambda each: each.name)
        if each.name.endswith(".py")
    }


def house_names(game: Game) -> list[str]:
    return [*_files(game), *([ORACLE] if ORACLE in game.references else [])]


def house_source(game: Game, name: str) -> str | None:
    """A house strategy's text, or None for the oracle, which is not a file.

    A number after the name sets the file's constant K, as in `commit-40`.
    """
    if name == ORACLE and name in game.references:
        return None
    known = _files(game)
    if name in known:
        return known[name].read_text(encoding="utf-8")
    if (numbered := re.fullmatch(r"(.+)-([1-9][0-9]{0,5})", name)) and numbered[1] in known:
        text = known[numbered[1]].read_text(encoding="utf-8")
        source, found = re.subn(r"(?m)^K = \d+", f"K = {numbered[2]}", text)
        if found:
            return source
    raise BadInput(
        "unknown_strategy",
        N_("There is no house strategy called %(name)s. There are: %(known)s."),
        name=name,
        known=", ".join(house_names(game)),
    )
