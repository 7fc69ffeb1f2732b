"""What every house strategy of every game must do."""

import ast
import sys

import pytest

from engine.games import GAMES, make_game
from engine.house import house_names, house_source
from engine.parameters import parameters_of
from engine.strategy.libraries import IMPORTABLE
from engine.strategy.source import read_source
from engine.text import BadInput
from engine.work import Limits, Work
from sandbox.judge import Judge
from tests.engine.house import played

EVERY = [
    (name, house)
    for name, game in zip(GAMES, map(make_game, GAMES), strict=True)
    for house in dict.fromkeys([*house_names(game), *game.references, game.baseline])
]
every_strategy = pytest.mark.parametrize(("name", "house"), EVERY)


def odd_games(name):
    """Each count at its lowest and a little above, and each switch on."""
    for key, parameter in parameters_of(GAMES[name]).items():
        low = parameter.low
        for value in {"count": (low, low + 1, low + 11), "switch": (True,)}.get(parameter.kind, ()):
            yield make_game(name, {"rounds": 90, key: value})


@pytest.fixture(scope="module")
def judge():
    if sys.platform != "linux":
        pytest.skip("The sandbox needs Linux.")
    with Judge() as judge:
        yield judge


@every_strategy
def test_it_makes_the_same_legal_moves_in_the_sandbox_and_here(judge, name, house):
    game = make_game(name)
    source, seeds = house_source(game, house), ("1", "2", "3", "4")
    maps = [game.make_map(seed) for seed in seeds]
    results = judge.play(Work(source, game, seeds, Limits())).results
    assert [(result.failure, list(result.moves)) for result in results] == [
        (None, list(play.moves)) for play in played(game, source, maps)
    ]


@every_strategy
def test_it_finishes_games_with_odd_parameters(name, house):
    for game in odd_games(name):
        maps = [game.make_map(str(seed)) for seed in range(6)]
        for play in played(game, house_source(game, house), maps):
            assert not play.left and 0 < len(play.moves) <= game.decisions


@pytest.mark.parametrize(("name", "house"), [each for each in EVERY if each[1] != "oracle"])
def test_it_is_a_file_that_a_student_could_upload(name, house):
    source = house_source(make_game(name), house)
    assert read_source(source.encode()) == source
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            module = getattr(node, "module", node.names[0].name)
            assert module.partition(".")[0] in IMPORTABLE


@pytest.mark.parametrize("house", ["nobody", "commit-0", "commit-", "marginal-5", "../game"])
def test_an_unknown_name_is_refused_with_the_known_ones(house):
    with pytest.raises(BadInput, match="predictor"):
        house_source(make_game(), house)
