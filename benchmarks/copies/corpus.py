"""Reads a set of files: an honest class, the house, and disguised copies of both."""

import re
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from engine.game import Game
from engine.house import ORACLE, house_names, house_source


@dataclass(frozen=True)
class Corpus:
    house: dict[str, str]
    honest: dict[str, str]
    copies: dict[str, str]
    """By `original: how`."""

    @property
    def files(self) -> dict[str, str]:
        return self.house | self.honest | self.copies


def read_corpus(name: str, game: Game) -> Corpus:
    text = Path(__file__).with_name(f"{name}.{game.name}.txt").read_text(encoding="utf-8")
    _heading, *parts = re.split(r"(?m)^== (.+)\n", text)
    honest = dict(zip(parts[::2], parts[1::2], strict=True))
    house = {each: house_source(game, each) for each in house_names(game) if each != ORACLE}
    assert len(house | honest) == len(house) + len(parts) // 2, "A name is used twice."
    copies = {
        f"{original}: {how}": disguise((house | honest)[original])
        for original, how, disguise in import_module(f"{__package__}.{name}").COPIES[game.name]
    }
    return Corpus(house, honest, copies)
