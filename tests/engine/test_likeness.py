"""On made-up moves, so that each rule of the method is seen alone."""

import random
from itertools import combinations

import pytest

from engine import agreement
from engine.agreement import ClassPlay
from engine.leads import find_leads
from engine.likeness import PlaysAs, marks_of, plays_as
from engine.similarity import phrases_of

MAPS = 200


def stops(seed, most=90):
    luck = random.Random(seed)
    return [luck.randint(3, most) for _ in range(MAPS)]


def farmed(looks):
    """Explores, and then holds a block that depends on the map."""
    return marks_of([*range(1, n), *[1 + at % (n - 1)] * (120 - n)] for at, n in enumerate(looks))


def waited(looks):
    """A teacher's game, with words and pairs for moves, that ends when an offer is taken."""
    return marks_of([*["pass"] * n, ("take", None)] for n in looks)


def mixed(one, other, maps):
    return one[:maps] + other[maps:]


SECRET, OPEN = stops(1), stops(2)
EACH_GAME = pytest.mark.parametrize("play", [farmed, waited])


def verdict(play, entry, secret=SECRET, others=(OPEN,)):
    house = {"secret": play(secret)} | {str(at): play(each) for at, each in enumerate(others)}
    return plays_as(play(entry), house, ["secret"])


@EACH_GAME
@pytest.mark.parametrize("extra", [-1, 0, 1, 2])
def test_a_copy_is_caught_with_more_or_fewer_looks(play, extra):
    assert verdict(play, [n + extra for n in SECRET]) == PlaysAs("secret", MAPS, MAPS)


@EACH_GAME
def test_it_takes_most_of_the_maps(play):
    assert verdict(play, mixed(SECRET, [100] * MAPS, 180)) == PlaysAs("secret", 180, MAPS)
    assert verdict(play, mixed(SECRET, [100] * MAPS, 150)) is None


@EACH_GAME
def test_ending_near_it_on_either_side_is_not_playing_as_it(play):
    assert verdict(play, [n + at % 3 - 1 for at, n in enumerate(SECRET)]) is None


@EACH_GAME
@pytest.mark.parametrize("counts", [[10], [10, 14, 18, 25, 40, 60]])
def test_a_fixed_plan_is_not_caught_even_where_the_withheld_strategy_follows_it(play, counts):
    plan = [counts[at % len(counts)] for at in range(MAPS)]
    assert verdict(play, plan, secret=plan) is None


@EACH_GAME
@pytest.mark.parametrize("extra", [0, 1])
def test_an_open_strategy_is_not_caught_where_the_withheld_one_is_much_the_same(play, extra):
    entry = [n + extra for n in OPEN]
    assert verdict(play, entry, secret=mixed(OPEN, SECRET, 190)) is None


def test_maps_on_which_the_play_is_obvious_count_for_nothing():
    # Each of the others differs from it on a third of the maps, but two always agree with it.
    others = [[OPEN[at] if at % 3 == n else SECRET[at] for at in range(MAPS)] for n in range(3)]
    assert verdict(farmed, SECRET, others=others) is None
    assert verdict(farmed, SECRET, others=others[:1]) is not None


def test_the_strategy_that_is_followed_is_named():
    house = {"first": farmed(SECRET), "second": farmed(OPEN)}
    assert plays_as(farmed(OPEN), house, list(house)).strategy == "second"


def test_games_with_no_moves_are_alike_in_nothing():
    nothing = marks_of([[]] * MAPS)
    assert plays_as(nothing, {"secret": nothing}, ["secret"]) is None
    assert ClassPlay([nothing, nothing]).closest_pairs() == set()


@EACH_GAME
def test_equal_fixed_plans_are_no_evidence_and_equal_adaptive_ones_are(play):
    files = [[40] * MAPS, [40] * MAPS, SECRET, OPEN, [n + 1 for n in SECRET]]
    found = ClassPlay([play(each) for each in files])
    assert found.closest_pairs() == {(2, 4)}
    assert [found.is_plain(at) for at in range(5)] == [True, True, False, False, False]
    assert found.agreement(0, 1) == agreement.Agreement(0, MAPS, MAPS)
    assert found.agreement(2, 4).score > 0.95


def test_fixed_plans_that_only_begin_alike_are_alike_on_no_map():
    assert ClassPlay([farmed([60] * MAPS), farmed([74] * MAPS)]).agreement(0, 1).alike == 0


def test_what_the_whole_class_does_on_a_map_is_no_evidence():
    files = [farmed(mixed(SECRET, stops(seed), 160)) for seed in range(10, 70)]
    assert ClassPlay(files[:2]).agreement(0, 1).score > agreement.THRESHOLD
    assert ClassPlay(files).closest_pairs() == set()


def test_the_search_finds_what_comparing_every_pair_does(monkeypatch):
    monkeypatch.setattr(agreement, "_ROWS_AT_ONCE", 5)
    originals = [stops(seed) for seed in range(8)]
    copies = [
        mixed([n + at % 4 - 1 for n in looks], stops(at + 50), 60 + 20 * at)
        for at, looks in enumerate(originals)
    ]
    found = ClassPlay([farmed(each) for each in originals + copies])
    pairs = combinations(range(16), 2)
    close = {pair for pair in pairs if found.agreement(*pair).score >= agreement.NEAR}
    assert 4 <= len(close) < 8
    assert found.closest_pairs() == close


def test_leads_tell_matches_from_near_misses_and_pass_over_files_that_have_not_played():
    plays = [None, *map(farmed, [SECRET, SECRET, OPEN, mixed(OPEN, stops(3), 125)])]
    leads = find_leads([phrases_of("")] * 5, plays)
    assert [(x.first, x.second, x.is_match) for x in leads.pairs] == [(1, 2, True), (3, 4, False)]
    assert (leads.too_short, leads.too_plain) == ([0, 1, 2, 3, 4], [])
