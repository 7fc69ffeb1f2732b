import math
import pickle

import numpy as np
import pytest

from engine.bandit_problems import lai_robbins
from engine.draws import uniforms
from engine.game import IllegalMove
from engine.games import make_game
from engine.house import house_source
from engine.labs.regret import PROBLEMS, simulate
from engine.statistics import estimate
from engine.text import BadInput
from tests.engine.house import played

GAME = make_game("bandit")


@pytest.mark.parametrize(
    ("seed", "family", "best_arm", "first_pulls", "successes"),
    [
        ("1", "easy", 2, "0110111010001010", 4960),
        ("2", "easy", 5, "0000001101010110", 5082),
        ("50001", "hard", 0, "1010010011010100", 4554),
        ("张三", "hard", 6, "1110110100000100", 4597),
    ],
)
def test_a_seed_keeps_its_map(seed, family, best_arm, first_pulls, successes):
    map_ = GAME.make_map(seed)
    assert (map_.family, map_.means.index(max(map_.means))) == (family, best_arm)
    assert "".join(str(map_.reveal(0, pull)) for pull in range(16)) == first_pulls
    assert sum(map_.reveal(arm, pull) for arm in range(10) for pull in range(1000)) == successes


def test_a_pull_follows_the_documented_formula():
    map_ = make_game("bandit", {"rounds": 101}).make_map("demo")
    for arm, mean in enumerate(map_.means):
        expected = uniforms(f"nodefarm:bandit-arm:{arm}:demo", 101) < mean / 10_000
        assert [map_.reveal(arm, pull) for pull in range(101)] == expected.tolist()


def test_half_the_maps_are_easy_and_the_best_arm_is_anywhere():
    maps = [make_game("bandit", {"rounds": 1}).make_map(str(seed)) for seed in range(1000)]
    assert {(map_.family, *sorted(map_.means)) for map_ in maps} == {
        ("easy", 3000, 3444, 3889, 4333, 4778, 5222, 5667, 6111, 6556, 7000),
        ("hard", *[4500] * 9, 5000),
    }
    assert 450 < sum(map_.family == "easy" for map_ in maps) < 550
    assert np.bincount([np.argmax(map_.means) for map_ in maps], minlength=10).min() > 70
    assert {map_.briefing for map_ in maps} == {()}


def test_a_map_is_small():
    assert len(pickle.dumps(GAME.make_map("1"))) < 2000


def test_given_means_set_the_arms():
    game = make_game("bandit", {"means": [0.05, 0.052, 1], "rounds": 10})
    map_ = game.make_map("1")
    assert (game.arms, map_.family, sorted(map_.means)) == (3, "given", [500, 520, 10_000])
    assert make_game("bandit", game.parameters) == game


@pytest.mark.parametrize(
    ("parameters", "cause"),
    [
        ({"means": [0, 0]}, "At least one mean"),
        ({"means": [0, 0.00001]}, "At least one mean"),
        ({"means": [0.5]}, "2 to 100 numbers"),
        ({"means": [0.5, math.nan]}, "between 0 and 1"),
        ({"means": [0.1, 0.2], "arms": 3}, "3 arms, but 2 means"),
        ({"means": [0.1, 0.2], "family": "hard"}, "take none"),
        ({"family": "given"}, "needs means"),
        ({"arms": 1}, "from 2 to 100"),
    ],
)
def test_bad_parameters_name_their_cause(parameters, cause):
    with pytest.raises(BadInput, match=cause):
        make_game("bandit", parameters)


@pytest.mark.parametrize("answer", [-1, 10, True, np.True_, 1.0, "1", "best", None, [1]])
def test_only_an_arm_is_a_move(answer):
    play = GAME.start(())
    assert play.read(np.int64(9)) == 9
    with pytest.raises(IllegalMove):
        play.read(answer)


def test_the_gap_is_the_lectures_regret():
    game = make_game("bandit", {"means": [0.3, 0.5, 0.7], "rounds": 10})
    map_ = game.make_map("1")
    worst, middle, best = np.argsort(map_.means).tolist()
    moves = [worst] * 2 + [best] + [middle] * 7
    assert game.gap(map_, moves) == {"Settling on a worse arm": 14_000, "Trying other arms": 8000}
    turns, state = game.turns(map_, moves), game.replay(map_, moves).state()
    assert [turn.round for turn in turns if turn.explored] == [1, 3, 4]
    assert sum(turn.outcome for turn in turns[3:]) == state.successes[middle]


def test_lai_robbins():
    assert lai_robbins([0.5, 0.6]) == pytest.approx(4.9, abs=0.05)
    assert lai_robbins([0.59, 0.6]) == pytest.approx(48, abs=0.5)
    assert lai_robbins([0, 0.5]) == pytest.approx(0.5 / math.log(2))
    assert lai_robbins([0.5, 0.5]) == lai_robbins([0.5, 1]) == 0
    hard = make_game("bandit", {"family": "hard"})
    assert hard.regret_floor(hard.make_map("1")) == pytest.approx(89.85, abs=0.01)


def regret_of(name, rounds, maps):
    game = make_game("bandit", {"means": PROBLEMS["easy"], "rounds": rounds})
    regrets = []
    for seed in range(maps):
        map_ = game.make_map(str(seed))
        (play,) = played(game, house_source(game, name), [map_], luck_of=int)
        regrets.append((map_.ceiling - play.total(map_)) / game.scale)
    return estimate(regrets)


@pytest.mark.parametrize(
    ("name", "setting"),
    [
        ("greedy", 0),
        ("epsilon-greedy", 0.1),
        ("decaying-epsilon", 5),
        ("explore-first", 20),
        ("ucb", 2),
    ],
)
def test_a_house_strategy_has_the_regret_that_the_lab_shows(name, setting):
    house = regret_of(name, rounds=400, maps=150)
    lab = estimate(simulate("easy", name, setting, steps=400, runs=600).regrets)
    assert abs(house.mean - lab.mean) < 3 * math.hypot(house.error, lab.error)


def test_thompson_sampling_beats_ucb1():
    assert regret_of("thompson", 1000, maps=12).mean < 0.6 * regret_of("ucb", 1000, maps=12).mean
