import re

import pytest

from engine import similarity
from engine.games import GAMES, make_game
from engine.house import STARTER, house_names, house_source

FARM = make_game()
HOUSE = {name: house_source(FARM, name) for name in ("threshold", "marginal", "ucb", "predictor")}


def grouped(*sources, game=FARM):
    given = similarity.phrases_of(house_source(game, STARTER))
    files = [similarity.phrases_of(source, given) for source in sources]
    return similarity.groups(similarity.matches(files), len(files))


def reordered(source):
    return "\n\n\n".join(reversed(source.split("\n\n\n")))


@pytest.mark.parametrize(
    "disguise",
    [
        lambda source: re.sub(r"(?<![.\w])(state|yields|seen|[A-Z_]{3,})\b", r"我的\1", source),
        lambda source: re.sub(r"\b\d+\b", "17", source),
        lambda source: source.replace("    ", "\t").replace(":\n", ':  # it\'s "mine"\n\n'),
        lambda source: re.sub(r'(?s)""".*?"""', "", source).replace('"', "'"),
        lambda source: source + house_source(make_game("noisy-farm"), "one-step"),
        reordered,
    ],
)
@pytest.mark.parametrize("name", ["marginal", "predictor"])
def test_a_disguised_copy_is_found_among_other_files(disguise, name):
    assert grouped(*HOUSE.values(), disguise(HOUSE[name])) == [[list(HOUSE).index(name), 4]]


@pytest.mark.parametrize("game", [*map(make_game, GAMES)], ids=GAMES)
def test_the_starter_is_discounted(game):
    starter = house_source(game, STARTER)
    assert grouped(starter, starter, starter + "print(1)", game=game) == []


def test_different_strategies_for_one_game_are_apart():
    assert grouped(*filter(None, (house_source(FARM, name) for name in house_names(FARM)))) == []


def test_a_crowd_of_copies_is_one_group_without_comparing_all_pairs(monkeypatch):
    compared, real = [], similarity.likeness
    monkeypatch.setattr(similarity, "likeness", lambda *pair: compared.append(1) or real(*pair))
    copies = [f"{HOUSE['marginal']}x = y.a{number}" for number in range(200)]
    assert grouped(*copies) == [list(range(200))]
    assert len(compared) <= 4 * 200


@pytest.mark.parametrize("piece", ["", "'", '"\\', "(", "1."])
def test_any_text_can_be_read(piece):
    text = piece * 100_001
    assert len(phrases := similarity.phrases_of(text)) <= 1
    assert similarity.lines_with(text, phrases) <= {1}
