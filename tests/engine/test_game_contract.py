"""What every game must do. A new folder in `engine/games` is tested here without a line added."""

import copy
import json
import pickle
import random
import subprocess
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from engine.game import IllegalMove
from engine.games import GAMES, make_game
from engine.house import STARTER, house_names, house_source
from engine.parameters import parameters_of
from engine.work import Limits, Work
from sandbox.judge import Judge
from tests.engine.house import played as bare_loop

SEEDS = ("1", "2", "007", "张三")

# It suits any game, and its moves depend on luck and on every number that it is told.
WANDERER = """
import random
import zlib

def decide(state):
    told = {{name: value for name, value in vars(state).items() if name != "memory"}}
    random.seed(zlib.crc32(repr(told).encode()) + random.getrandbits(32))
    places = min(len(value) for value in told.values() if isinstance(value, list))
    return random.choice([*{words!r}, random.randrange(places)])
"""

SEARCHER = """
import gc

def decide(state):
    if state.remaining == 1:
        kinds = {type(each) for each in gc.get_objects()}
        print(sorted(kind.__name__ for kind in kinds if "Map" in names_of(kind)))
    return 0

def names_of(kind):
    return [base.__name__ for base in kind.__mro__ if base.__module__ == "engine.game"]
"""


@pytest.fixture(params=GAMES)
def game(request):
    return make_game(request.param, {"rounds": 120})


@pytest.fixture(scope="module")
def judge():
    if sys.platform != "linux":
        pytest.skip("The sandbox needs Linux.")
    with Judge() as judge:
        yield judge


def wanderer(game):
    return WANDERER.format(words=game.words)


def played(game, map_, source=None):
    as_sent = replace(map_, briefing=json.loads(json.dumps(map_.briefing)))
    return bare_loop(game, source or wanderer(game), [as_sent])[0]


def test_the_same_seed_gives_the_same_result(game):
    def result(seed):
        map_ = game.make_map(seed)
        play = played(game, map_)
        return map_, play.moves, play.total(map_)

    assert result("7") == result("7")
    assert result("7")[1:] != result("007")[1:]


def test_a_map_can_be_stored_and_played_again(game):
    map_ = game.make_map("1")
    stored = pickle.dumps(map_)
    moves = played(game, map_).moves
    assert pickle.dumps(map_) == stored
    assert played(game, pickle.loads(stored)).moves == moves
    assert make_game(game.name, json.loads(json.dumps(game.parameters))) == game


def test_local_play_equals_the_sandbox(game, judge, home):
    for source in (wanderer(game), house_source(game, game.baseline)):
        work = Work(source, game, SEEDS, Limits())
        served = judge.play(work).results
        assert [result.failure for result in served] == [None] * len(SEEDS)
        assert home.play([work])[0].results == served
        for result in served:
            map_ = game.make_map(result.seed)
            play = played(game, map_, source)
            assert (list(result.moves), result.total) == (play.moves, play.total(map_))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_replay_equals_the_play(game, seed):
    map_ = game.make_map(seed)
    play = played(game, map_)
    total = play.total(map_)
    turns = game.turns(map_, play.moves)
    assert [turn.round for turn in turns] == list(range(1, game.rounds + 1))
    assert [turn.place for turn in turns[game.first_decision - 1 :]] == play.moves
    assert sum(turn.explored for turn in turns) == len({turn.place for turn in turns})
    assert sum(turn.gain - turn.fee for turn in turns) == total == game.total(map_, play.moves)
    assert game.turns(map_, play.moves[:5]) == turns[: game.first_decision + 4]
    parts = game.gap(map_, play.moves).values()
    assert sum(parts) == map_.ceiling - total
    assert {type(amount) for amount in (total, map_.ceiling, *parts)} == {int}


def test_only_a_move_already_made_is_revealed(game):
    map_ = game.make_map("1")
    opening = [turn.place for turn in game.turns(map_, [])]
    revealed_in = []

    def reveal(place, visits):
        *earlier, last = opening + play.moves
        assert (place, visits) == (last, earlier.count(last))
        revealed_in.append(len(play.moves))
        return map_.reveal(place, visits)

    play = game.start(map_.briefing)
    for move in played(game, map_).moves:
        play.step(move, SimpleNamespace(reveal=reveal))
    assert 0 < len(revealed_in) == len(set(revealed_in))


def test_no_map_is_in_the_sandbox(game, judge):
    block = judge.play(Work(SEARCHER, game, ("1",), Limits()))
    assert (block.results[0].failure, block.output) == (None, "[]\n")


def test_a_briefing_is_a_few_plain_values(game):
    briefing = game.make_map("a-hidden-seed").briefing
    assert len(briefing) <= 4
    assert all(isinstance(each, int | float | str | None) for each in briefing)
    assert "a-hidden-seed" not in json.dumps(briefing)


def test_changing_the_state_changes_nothing(game):
    map_ = game.make_map("1")
    play = game.replay(map_, played(game, map_).moves[:50])
    state = play.state()
    before = copy.deepcopy(vars(state))
    for name, value in before.items():
        if isinstance(value, list):
            getattr(state, name).clear()
        setattr(state, name, None)
    assert vars(play.state()) == before


@pytest.mark.parametrize("move", [-1, 60_000])
def test_an_illegal_move_changes_nothing(game, move):
    play = game.replay(game.make_map("1"), [0, 1])
    before = copy.deepcopy(vars(play.state()))
    with pytest.raises(IllegalMove):
        play.step(move, game.make_map("1"))
    assert (play.moves, vars(play.state())) == ([0, 1], before)


def variants(name):
    """Short games, with each other parameter at its ends in turn."""
    for key, wanted in parameters_of(GAMES[name]).items():
        if wanted.kind in ("range", "weights"):  # The farms test theirs, all at once.
            continue
        ends = {
            "count": [wanted.low] if key == "rounds" else [wanted.low, wanted.high],
            "switch": [True],
            "fractions": [[0] * (wanted.low - 1) + [1], [1] * wanted.high],
            "family": [None],
        }
        for value in ends[wanted.kind]:
            yield make_game(name, {"rounds": 45, key: value})


@pytest.mark.parametrize("name", GAMES)
def test_every_house_strategy_finishes_whatever_the_parameters(name):
    seeds = random.Random(0)
    for game in variants(name):
        for house in sorted({STARTER, game.baseline, *game.references, *house_names(game)}):
            map_ = game.make_map(str(seeds.random()))
            source = house_source(game, house)
            moves = played(game, map_, source).moves if source else game.oracle(map_)
            assert map_.ceiling > 0
            assert sum(game.gap(map_, moves).values()) == map_.ceiling - game.total(map_, moves)


def test_the_rules_do_without_numpy():
    code = "import sys, engine.games; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
