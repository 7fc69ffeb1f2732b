from dataclasses import replace
from functools import partial

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.game import IllegalMove
from engine.games import make_game

GAME = make_game("farm", {"rounds": 30, "blocks": 40})
seeds = st.integers(0, 10**6).map(str)
wishes = st.lists(
    st.sampled_from(["explore", "stay", "best"]) | st.integers(0, 40), min_size=29, max_size=29
)


def start(game=GAME, yields=None, seed="1"):
    """A play, and a function that makes a move in it."""
    map_ = game.make_map(seed)
    if yields:
        map_ = replace(map_, yields=yields, briefing=(50, yields[0], "uniform"))
    play = game.start(map_.briefing)
    return play, partial(play.step, map_=map_)


def played(seed, answers):
    play, step = start(seed=seed)
    for answer in answers:
        seen = len(play.state().yields)
        step(play.read(answer if isinstance(answer, str) else answer % seen))
    return play


@given(seeds, wishes)
def test_the_total_is_yields_less_a_fee_for_each_change(seed, answers):
    map_, moves = GAME.make_map(seed), played(seed, answers).moves
    path = [0, *moves]
    changes = np.count_nonzero(np.diff(path))
    expected = sum(map_.yields[block] for block in path) - changes * map_.fee
    assert GAME.total(map_, moves) == expected <= map_.ceiling


@given(seeds, wishes)
def test_turns_and_the_gap_add_up(seed, answers):
    map_, moves = GAME.make_map(seed), played(seed, answers).moves
    total = GAME.total(map_, moves)
    assert sum(turn.gain - turn.fee for turn in GAME.turns(map_, moves)) == total
    assert sum(GAME.gap(map_, moves).values()) == map_.ceiling - total
    assert min(GAME.gap(map_, moves).values()) >= 0


@given(seeds, wishes.map(lambda answers: answers[:-1]))
def test_the_state_tells_the_visited_blocks_in_order(seed, answers):
    map_, play = GAME.make_map(seed), played(seed, answers)
    state = play.state()
    assert state.yields == [amount / 100 for amount in map_.yields[: max(play.moves) + 1]]
    assert (state.round, state.remaining, state.current_index) == (30, 1, play.moves[-1])
    assert state.best_index == state.yields.index(max(state.yields))
    assert (state.best_yield, state.cost) == (max(state.yields), map_.fee / 100)


def test_changing_the_state_changes_nothing():
    play, step = start(yields=[100, 900, 300])
    step(1)
    step(2)
    state = play.state()
    state.yields.sort()
    state.score = state.best_index = 99
    assert (play.state().yields, play.state().score, play.read("best")) == ([1, 9, 3], 12, 1)


def test_best_stays_on_a_block_that_ties_with_the_best():
    play, step = start(yields=[500, 500])
    step(play.read("explore"))
    assert (play.read("best"), play.state().best_index) == (1, 0)


def test_exploring_past_the_last_block_is_illegal():
    play, step = start(make_game("farm", {"blocks": 1}))
    with pytest.raises(IllegalMove):
        step(play.read("explore"))


@pytest.mark.parametrize("answer", [None, "Explore", 0.0, False, np.False_, -1, 1, [0]])
def test_answers_that_name_no_move(answer):
    with pytest.raises(IllegalMove):
        start()[0].read(answer)


def test_a_numpy_integer_is_an_index():
    assert start()[0].read(np.int32(0)) == 0


@pytest.mark.parametrize("moves", [[0] * 28, [0] * 30, [2] + [0] * 28])
def test_a_record_must_be_one_whole_legal_game(moves):
    with pytest.raises(IllegalMove):
        GAME.total(GAME.make_map("1"), moves)
