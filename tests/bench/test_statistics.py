import numpy as np
import pytest
from scipy import stats

from engine.statistics import by_family, estimate, paired_difference


def test_a_paired_difference_by_hand():
    gap = paired_difference([5, 3, 4, 9], [2, 4, 4, 3])
    assert (gap.mean, gap.wins, gap.losses, gap.ties) == (2, 2, 1, 1)
    assert gap.error == pytest.approx((30 / 3) ** 0.5 / 2)


@pytest.mark.parametrize("maps", [2, 5, 20, 300])
def test_real_means_what_students_paired_test_means(maps):
    random = np.random.default_rng(maps)
    verdicts = set()
    for lead in np.linspace(0, 40, 60) / maps**0.5:
        theirs = random.normal(50, 20, maps)
        ours = theirs + random.normal(lead, 4, maps)
        gap, chance = paired_difference(ours, theirs), stats.ttest_rel(ours, theirs).pvalue
        assert (gap.is_real(), gap.is_real(comparisons=5)) == (chance < 0.05, chance < 0.01)
        verdicts.add(gap.is_real())
    assert verdicts == {True, False}


def test_one_map_or_no_difference_proves_nothing():
    assert estimate([0.5]).error is None
    assert not paired_difference([9], [1]).is_real()
    assert not paired_difference([1, 2], [1, 2]).is_real()


def test_families_come_in_the_games_order_and_absent_ones_are_left_out():
    groups = by_family(["b", "a", "b"], ["a", "c", "b"])
    assert [(name, at.tolist()) for name, at in groups.items()] == [("a", [1]), ("b", [0, 2])]
