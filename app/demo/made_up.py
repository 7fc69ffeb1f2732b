"""Made-up entrants: vegetables, who enter house strategies with constants of their own."""

import random
import re
from collections.abc import Iterator, Sequence
from itertools import count, cycle, product

from engine.game import Game
from engine.house import house_names, house_source

_WORDS = {
    "zh": (
        "好奇的 淡定的 贪心的 犹豫的 早起的 佛系的 勇敢的 迷路的",
        "土豆 萝卜 南瓜 玉米 白菜 茄子 豌豆 冬瓜",
        "{}{}",
    ),
    "en": (
        "Curious Patient Greedy Wary Early Sleepy Bold Lucky",
        "Turnip Radish Pumpkin Leek Cabbage Parsnip Pea Yam",
        "{} {}",
    ),
}
_CONSTANT = re.compile(r"(?m)^([A-Z_]+ = )(\d+(\.\d+)?)(?=$|  #)")
# Longer ones are the paper's models, which are slow and nothing like a student's file.
LONGEST_LINES = 60


def entrants(
    game: Game, count: int, languages: Sequence[str] = ("zh", "en")
) -> list[tuple[str, str]]:
    """(nickname, source) pairs, all different, and the same on every call.

    The nicknames are also the same for every game.
    """
    luck = random.Random(game.name)
    sources = filter(None, (house_source(game, name) for name in house_names(game)))
    models = [
        each for each in sources if _CONSTANT.search(each) and each.count("\n") <= LONGEST_LINES
    ]
    return [
        (nickname, f"# {nickname}: a made-up entrant.\n{retuned(model, luck)}")
        for _, nickname, model in zip(range(count), _nicknames(languages), cycle(models))
    ]


def retuned(source: str, luck: random.Random) -> str:
    """The strategy with each constant somewhere between about a third of itself and three times."""

    def scale(constant: re.Match[str]) -> str:
        value = float(constant[2]) * 3 ** luck.uniform(-1, 1)
        return f"{constant[1]}{round(value, 3) if constant[3] else max(1, round(value))}"

    return _CONSTANT.sub(scale, source)


def _nicknames(languages: Sequence[str]) -> Iterator[str]:
    names = [
        pattern.format(*pair)
        for moods, crops, pattern in map(_WORDS.__getitem__, languages)
        for pair in product(moods.split(), crops.split())
    ]
    random.Random(0).shuffle(names)
    yield from names
    for lap in count(2):
        yield from (f"{name} {lap}" for name in names)
