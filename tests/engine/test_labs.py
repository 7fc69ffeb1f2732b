import math

import numpy as np
import pytest
from scipy.integrate import quad
from scipy.special import expit
from scipy.stats import norm

from engine.experiments.section import Lab
from engine.games.bandit.experiments import EXPERIMENTS
from engine.labs.choices import estimated_gaps, recommend
from engine.labs.off_switch import incentive, incentive_while_learning
from engine.labs.regret import simulate
from engine.labs.teaching import lesson
from engine.text import N_, BadInput


@pytest.mark.parametrize("experiment", EXPERIMENTS)
def test_a_quick_run_agrees_with_the_lecture(experiment):
    claims = experiment(Lab(bench=None, translate=N_, size=0.005)).claims
    assert claims
    assert [claim for claim in claims if not claim.agrees] == []


@pytest.mark.parametrize(("mean", "spread", "noise"), [(0.5, 0.1, 2), (-1, 2, 0.1), (0, 1, 0.5)])
def test_the_noisy_incentive_is_the_integral(mean, spread, noise):
    asking, _ = quad(
        lambda u: u * expit(u / noise) * norm.pdf(u, mean, spread),
        mean - 9 * spread,
        mean + 9 * spread,
    )
    assert incentive(mean, spread, noise) == pytest.approx(asking - max(mean, 0), abs=1e-6)


@pytest.mark.parametrize("noise", [0, 0.5])
def test_learning_is_the_average_over_simulated_robots(noise):
    signals = np.random.default_rng(0).normal(0.5, 1, (4000, 8))
    each = incentive(signals.sum(axis=1) / 9, spread=1 / 3, noise=noise)
    error = each.std() / math.sqrt(len(each))
    assert incentive_while_learning(8, 0.5, noise) == pytest.approx(each.mean(), abs=3 * error)


def test_a_teacher_with_the_second_goal_shows_b():
    assert lesson().teacher[1, 1] == pytest.approx(0.86, abs=0.005)


def test_a_teacher_without_zeal_shows_nothing():
    idle = lesson(zeal=0)
    meeting = idle.meeting(idle.teacher, idle.teacher)
    assert (meeting.right, meeting.confidently_wrong) == (pytest.approx(1 / 3), 0)


def test_always_wandering_costs_the_mean_gap():
    runs = simulate("easy", "epsilon-greedy", 1, steps=1001)
    assert (runs.steps[0], runs.steps[-1], set(runs.pulls.sum(axis=1))) == (0, 1001, {1001})
    assert runs.curve[-1] == pytest.approx(0.2 * 1001, rel=0.01)


def test_without_a_position_bias_there_is_nothing_to_correct():
    naive, corrected = (recommend(each, fading=1, rounds=200) for each in (False, True))
    assert naive.clicks_lost == corrected.clicks_lost > 0
    assert estimated_gaps(0.3, left_bonus=0) == pytest.approx([0.3] * 3)


@pytest.mark.parametrize(
    ("name", "compute"),
    [
        ("spread", lambda: incentive(0, spread=0)),
        ("noise", lambda: incentive(0, 1, noise=math.nan)),
        ("temperature", lambda: lesson(temperature=0)),
        ("steps", lambda: simulate("easy", "ucb", 2, steps=10**9)),
        ("runs", lambda: recommend(True, runs=10**6)),
    ],
)
def test_inputs_are_bounded(name, compute):
    with pytest.raises(BadInput, match=f"{name} must be a number from"):
        compute()
