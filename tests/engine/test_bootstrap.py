import numpy as np
import pytest

from engine import scoring
from engine.bootstrap import certainties
from engine.games import make_game
from engine.results import FAILED


@pytest.fixture(scope="module")
def world():
    """150 strategies on 3,000 real maps, which stand for all maps. Rows are in true order."""
    maps = [make_game("farm").make_map(str(seed)) for seed in range(3000)]
    yields = np.array([map_.yields[:200] for map_ in maps])
    fees = np.array([map_.fee for map_ in maps])
    rows, every = [], np.arange(len(maps))
    for fewest in range(2, 92, 3):
        for most in (0, 5, 15, 40, 90):
            # Look at `fewest` blocks, then stop at a record or after `most` more.
            later = yields[:, fewest : fewest + most] > yields[:, :fewest].max(axis=1)[:, None]
            seen = fewest + np.minimum(np.c_[later, every >= 0].argmax(axis=1) + 1, most)
            best = np.maximum.accumulate(yields, axis=1)[every, seen - 1]
            paid = fees * (seen - 1 + (yields[every, seen - 1] != best))
            rows.append(yields.cumsum(axis=1)[every, seen - 1] + best * (200 - seen) - paid)
    totals, ceilings = np.array(rows), np.array([map_.ceiling for map_ in maps])
    return totals[[row.entrant for row in scoring.standings(totals, ceilings)]], ceilings


@pytest.mark.parametrize("maps", [20, 60, 300])
@pytest.mark.parametrize("entrants", [8, 40, 150])
def test_the_intervals_cover_the_true_ranks(world, entrants, maps):
    random = np.random.default_rng(1)
    covered, widths = [], []
    for _ in range(10 + 200 // entrants):
        totals = world[0][random.choice(150, entrants, replace=False)]
        truth = {row.entrant: row.rank for row in scoring.standings(totals, world[1])}
        drawn = random.integers(3000, size=maps)
        for at, found in enumerate(certainties(totals[:, drawn], world[1][drawn])):
            covered.append(found.best_rank <= truth[at] <= found.worst_rank)
            widths.append(found.worst_rank - found.best_rank)
    print(f"{entrants} entrants on {maps} maps: {np.mean(covered):.1%} covered")
    assert np.mean(covered) >= 0.9
    assert np.mean(widths) < 0.7 * entrants  # "Anywhere" would cover the truth too.


def test_a_clear_order_is_certain_and_clones_cannot_be_told_apart():
    best = np.random.default_rng(0).integers(500, 900, 30)
    totals = np.array([best, best - 1, best - 1, *(best - step for step in range(2, 7))])
    found = certainties(np.vstack([totals, np.full(30, FAILED)]), np.full(30, 1000))
    intervals = [(each.best_rank, each.worst_rank) for each in found]
    assert intervals[:5] == [(1, 1), (2, 2), (2, 2), (4, 4), (5, 5)]
    assert intervals[5] == (6, 9)  # Thirty maps without points do not rule out a point on the next.
    assert [each.first_chance for each in found] == [1] + [0] * 8
    assert [each.close_to_next for each in found[:5]] == [False, True, False, False, False]


def test_two_who_win_in_turn_share_the_chance_of_first_place():
    ours = np.resize([1, 3], 200)
    first, second = certainties(np.array([ours, 4 - ours]), np.full(200, 4))
    assert first.close_to_next
    assert (first.best_rank, first.worst_rank) == (1, 2)
    assert first.first_chance == pytest.approx(second.first_chance, abs=0.1)


def test_nobody_and_one_entrant():
    assert certainties(np.empty((0, 20), np.int64), np.full(20, 9)) == []
    assert certainties(np.ones((1, 20), np.int64), np.full(20, 9))[0].first_chance == 1
