import numpy as np
import pytest

from engine.games.farm.game import Farm
from engine.games.farm.oracle import oracle_moves


def blocks_explored_by_the_table(yields, fee, rounds):
    """The paper's dynamic programme (section 2.3), cell by cell."""
    y = np.sort(yields).astype(float)
    places = np.arange(len(y))
    then_held = np.maximum.outer(places, places)
    look = y.mean() - fee - fee * np.searchsorted(y, y) / len(y)
    value, explores = y, {1: np.zeros(len(y), bool)}
    for left in range(2, rounds):
        stay, explore = y + value, look + value[then_held].mean(axis=1)
        value, explores[left] = np.maximum(stay, explore), explore > stay
    seen = 1
    while seen < len(y) and explores[rounds - seen][np.searchsorted(y, max(yields[:seen]))]:
        seen += 1
    return seen


@pytest.mark.parametrize(("rounds", "blocks", "maps"), [(200, 300, 6), (90, 50, 60), (5, 30, 100)])
def test_it_explores_exactly_as_far_as_the_papers_table(rounds, blocks, maps):
    game = Farm(rounds=rounds, blocks=blocks)
    for map_ in map(game.make_map, map(str, range(maps))):
        explored = max(game.oracle(map_)) + 1
        assert explored == blocks_explored_by_the_table(map_.yields, map_.fee, rounds)


def test_it_goes_back_when_the_giant_comes_too_late():
    yields = [10, 20, *[10] * 7, 110]
    assert oracle_moves(yields, fee=1, rounds=7) == [1, 2, 3, 4, 5, 1]


def test_it_pays_no_fee_to_reach_an_equal_block():
    assert oracle_moves([10] * 9 + [110], fee=1, rounds=5) == [1, 2, 3, 3]
