"""The farm's house strategies follow the paper's rules, and the fitted ones keep their lead."""

import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from scipy import integrate, stats

from engine import scoring
from engine.games.farm.game import Farm
from engine.house import house_names, house_source
from tests.engine.house import farm_module, played

FARM = Farm()
RIVALS = ("threshold", "marginal", "commit-30", "one-over-e")
MAPS = [FARM.make_map(f"test-{number}") for number in range(240)]
predictor = farm_module("predictor")


def moves_on(name, yields, dist="uniform", fee=100, game=FARM):
    map_ = replace(MAPS[0], yields=tuple(yields), briefing=(fee, yields[0], dist))
    return played(game, house_source(game, name), [map_])[0].moves


@cache
def totals(name):
    return np.array([play.score for play in played(FARM, house_source(FARM, name), MAPS)])


def lead(name):
    return np.mean((totals(name) - totals("commit-40")) / [map_.ceiling for map_ in MAPS])


def points(name):
    return scoring.points(scoring.places(np.array([*map(totals, (name, *RIVALS))])))[0].mean()


def test_one_over_e_follows_the_length_of_the_game():
    assert max(moves_on("one-over-e", range(1, 301))) + 1 == 74
    assert max(moves_on("one-over-e", range(1, 301), game=Farm(rounds=50))) + 1 == 18


def test_threshold_waits_for_ten_blocks_and_then_for_one_that_stands_out():
    yields = [100, 200] * 150
    assert max(moves_on("threshold", yields)) + 1 == 60
    yields[4], yields[24] = 400, 390
    assert moves_on("threshold", yields)[22:26] == [23, 24, 4, 4]


@pytest.mark.parametrize(("dist", "sample"), [("uniform", 10), ("beta", 12), ("pareto", 30)])
def test_marginal_stops_at_its_minimum_sample_when_the_two_best_are_close(dist, sample):
    assert max(moves_on("marginal", range(1000, 1300), dist)) + 1 == sample


def test_marginal_goes_on_while_the_gap_pays_for_the_look():
    # (199 - n) / (n + 1) * 10 > 10 - 10 / n + 2 holds up to n = 90.
    assert max(moves_on("marginal", [2000] + [1000] * 299)) + 1 == 91


def test_epsilon_greedy_explores_at_its_rate_until_the_last_fifteen_rounds():
    game = Farm(family="pareto")
    maps = [game.make_map(str(seed)) for seed in range(50)]
    plays = played(game, house_source(game, "epsilon-greedy"), maps)
    assert np.mean([max(play.moves) for play in plays]) == pytest.approx(0.2 * 184, abs=2.5)
    assert all(max(play.moves[:-15]) == max(play.moves) for play in plays)


def test_ucb_returns_to_a_worse_block_for_its_bonus():
    moves = moves_on("ucb", [1000, 900], "pareto", game=Farm(blocks=2))
    assert 10 < moves.count(1) < moves.count(0)


def test_predictor_is_marginal_on_uniform_maps_and_when_the_family_is_hidden():
    for game in (Farm(family="uniform"), Farm(hide_family=True)):
        maps = [game.make_map(str(seed)) for seed in range(20)]
        ours, theirs = (
            [play.moves for play in played(game, house_source(game, name), maps)]
            for name in ("predictor", "marginal")
        )
        assert ours == theirs


@pytest.mark.parametrize(
    ("tail", "law", "y", "cut"),
    [
        (lambda y: predictor.uniform_tail(y, 2, 10), stats.uniform(2, 8), 1, 0),
        (lambda y: predictor.normal_tail(y, 50, 10), stats.norm(50, 10), 65, 0),
        (lambda y: predictor.beta_tail(y, 100, 2, 6), stats.beta(2, 6, scale=100), 55, 0),
        (lambda y: predictor.lognormal_tail(y, 0, 0.9, 300), stats.lognorm(0.9), 5, 1 / 600),
        (lambda y: predictor.pareto_tail(y, 2, 1.5, 300), stats.pareto(1.5, scale=2), 9, 1 / 600),
        (lambda y: predictor.bimodal_tail(y, 1, 1, 5), stats.uniform(4, 2), 4.5, 0),
    ],
)
def test_predictors_tails_agree_with_integration(tail, law, y, cut):
    gain = integrate.quad(law.sf, y, law.isf(cut))[0]
    assert tail(y) == pytest.approx((gain, law.mean(), law.cdf(y)), rel=0.01)


def test_predictor_gives_the_papers_worked_numbers():
    assert predictor.estimate("uniform", [*range(210, 225)], 300) == (1, 120, 15 / 16)
    for seen, gold_share in ((10, 0.047), (30, 0.041)):
        _gain, mean, _below = predictor.estimate("bimodal", [1.0] * seen, 300)
        assert (mean - 1) / 3.5 == pytest.approx(gold_share, abs=0.0006)


def test_the_correction_is_interpolated_and_flat_beyond_its_table():
    for seen in (2, 6, 12, 50, 65, 200):
        wanted = np.interp(seen, predictor.CAL_SIZES, predictor.CAL["pareto"])
        assert math.isclose(predictor.correction("pareto", seen), wanted)


@pytest.mark.parametrize("name", house_names(FARM))
def test_a_map_of_equal_blocks_breaks_nobody(name):
    for dist in (*FARM.families, None):
        assert len(moves_on(name, [1] * 300, dist, fee=1, game=Farm(rounds=40))) == 39


def test_the_fitted_strategies_lead_by_their_own_measures():
    assert 0.02 < lead("predictor") < lead("champion") < lead("oracle")
    assert points("champion-points") > max(8, points("predictor"), points("champion"))


def test_the_champion_adapts_to_a_short_game():
    game = Farm(rounds=30)
    maps = [replace(map_, ceiling=game.rounds * max(map_.yields)) for map_ in MAPS[:100]]

    def share(name):
        plays = played(game, house_source(game, name), maps)
        return np.mean([play.score / map_.ceiling for play, map_ in zip(plays, maps, strict=True)])

    assert share("champion") > max(share("predictor"), share("commit-8"))
