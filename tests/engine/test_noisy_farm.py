import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import ndtri

from engine.draws import uniforms
from engine.games import make_game
from engine.games.noisy_farm.rules import NoisyPlay
from engine.house import house_source
from engine.statistics import paired_difference
from tests.engine.house import played

GAME = make_game("noisy-farm")


@pytest.mark.parametrize(
    ("seed", "family", "fee", "yields", "ceiling", "digs"),
    [
        ("1", "lognormal", 939, (11573, 13590), 51130800, [13487, 11538, 47875]),
        ("50001", "pareto", 2011, (35727, 17921), 105807600, [36600, 32009, 14910]),
        ("张三", "bimodal", 2677, (31167, 37877), 42380200, [30212, 36555, 49237]),
    ],
)
def test_a_seed_keeps_its_map_and_its_luck(seed, family, fee, yields, ceiling, digs):
    map_ = GAME.make_map(seed)
    assert (map_.family, map_.fee, map_.yields[:2], map_.ceiling) == (family, fee, yields, ceiling)
    assert [map_.reveal(0, 0), map_.reveal(0, 1), map_.reveal(299, 150)] == digs


def test_a_dig_follows_the_documented_formula():
    map_ = GAME.make_map("demo")
    for block, earlier in [(block, earlier) for block in (0, 7, 299) for earlier in range(30)]:
        (u,) = uniforms(f"nodefarm:noisy-farm-dig:{block}:{earlier}:demo", 1)
        paid = map_.yields[block] * math.exp(0.3 * ndtri(u) - 0.045)
        assert map_.reveal(block, earlier) == max(1, math.floor(paid + 0.5))


def test_digs_average_the_true_yield():
    map_ = GAME.make_map("1")
    ratios = np.array([map_.reveal(0, earlier) for earlier in range(10_000)]) / map_.yields[0]
    assert ratios.mean() == pytest.approx(1, abs=0.01)
    assert np.log(ratios).std() == pytest.approx(0.3, abs=0.01)


def test_the_briefing_holds_the_first_dig_and_not_the_true_yield():
    assert GAME.make_map("1").briefing == (939, 13487, "lognormal")


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(1, 3)), max_size=40))
def test_the_state_follows_the_digs_even_through_ties(rounds):
    play = NoisyPlay(50, 50, (5, 2, None))
    digs, here, score = [[2]], 0, 2
    for wanted, paid in rounds:
        move = min(wanted, len(digs))
        assert play.commit(move)
        play.learn(paid)
        digs += [[]] * (move == len(digs))
        digs[move].append(paid)
        here, score = move, score + paid - 5 * (move != here)
        means = [Fraction(sum(each), 100 * len(each)) for each in digs]
        state = play.state()
        assert state.counts == [len(each) for each in digs]
        assert state.yields == [float(mean) for mean in means]
        assert (state.best_index, state.best_yield) == (means.index(max(means)), float(max(means)))
        assert (state.current_yield, state.score) == (float(means[here]), score / 100)
        assert play.read("best") == (here if means[here] == max(means) else state.best_index)


def test_noise_is_a_part_of_its_own():
    map_ = GAME.make_map("1")
    paid = sum(map_.reveal(0, earlier) for earlier in range(200))
    assert GAME.gap(map_, [0] * 199) == {
        "Best block never found": map_.ceiling - 200 * map_.yields[0],
        "Rounds spent elsewhere": 0,
        "Fees": 0,
        "Noise": 200 * map_.yields[0] - paid,
    }


def test_the_one_step_rule_beats_a_fixed_k():
    maps = [GAME.make_map(str(seed)) for seed in range(1, 301)]

    def shares(name):
        for map_, play in zip(maps, played(GAME, house_source(GAME, name), maps), strict=True):
            yield play.total(map_) / map_.ceiling

    lead = paired_difference(list(shares("one-step")), list(shares("commit-40")))
    assert lead.mean > 3 * lead.error
