import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from engine.results import FAILED
from engine.scoring import standings

tournaments = arrays(
    np.int64,
    array_shapes(min_dims=2, max_dims=2, max_side=9),
    elements=st.integers(-2, 4) | st.just(FAILED),
)


def table(totals, ceilings=None):
    totals = np.array(totals)
    ceilings = np.array(ceilings or [100] * totals.shape[1])
    return sorted(standings(totals, ceilings), key=lambda standing: standing.entrant)


def test_equal_totals_share_the_place_and_skip_the_next():
    rows = table([[100], [90], [100]])
    assert [(row.points, row.rank) for row in rows] == [(10, 1), (5, 3), (10, 1)]


def test_a_failed_game_earns_nothing_even_alone():
    (row,) = table([[FAILED, 50]])
    assert (row.points, row.mean_share, row.failures) == (10, 0.25, 1)


def test_a_negative_total_still_beats_a_failure():
    assert [row.points for row in table([[-5], [FAILED]])] == [10, 0]


def test_firsts_break_a_tie_before_mean_share():
    rows = table([[9, FAILED], [7, 97], [8, 98], [FAILED, 99]])
    assert [(row.points, row.rank) for row in rows] == [(10, 3), (10, 4), (14, 1), (10, 2)]


def test_the_same_shares_in_another_order_tie():
    assert [row.rank for row in table([[10, 20, 30], [30, 20, 10]])] == [1, 1]


def test_nobody_gives_an_empty_table():
    assert standings(np.empty((0, 20), np.int64), np.ones(20, np.int64)) == []


@given(tournaments)
def test_points_follow_the_rule_as_written(totals):
    def earned(total, column):
        ahead = sum(other > total for other in column)
        return 0 if total == FAILED or ahead >= 5 else (10, 7, 5, 3, 1)[ahead]

    expected = [sum(map(earned, row, totals.T)) for row in totals]
    assert [row.points for row in table(totals)] == expected


@given(tournaments, st.randoms(use_true_random=False))
def test_upload_order_changes_no_rank(totals, random):
    order = random.sample(range(len(totals)), len(totals))
    ranks = [row.rank for row in table(totals)]
    assert [row.rank for row in table(totals[order])] == [ranks[at] for at in order]
