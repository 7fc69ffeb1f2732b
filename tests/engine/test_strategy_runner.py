import os
import random
import sys

import pytest

from engine.games import make_game
from engine.strategy.runner import Strategy


def run(source, **parameters):
    game = make_game("farm", parameters)
    map_ = game.make_map("1")
    play = game.start(map_.briefing, map_.reveal)
    return Strategy(source).play(game, play, 1), play


def test_the_process_is_left_as_it_was():
    def snapshot():
        patched = (os.urandom, random._urandom, random.seed, random.Random.seed)
        return *patched, sys.stdin, list(sys.meta_path), sys.getrecursionlimit()

    before = snapshot()
    failure, _ = run("import sys\nsys.setrecursionlimit(9999)\n1 / 0")
    assert (failure.kind, snapshot()) == ("exception", before)


def test_changing_the_state_changes_nothing():
    source = 'def decide(state):\n    {}\n    return "explore" if state.round < 9 else "best"'
    _, clean = run(source.format("pass"))
    _, meddled = run(source.format("state.yields.sort(); state.best_index = state.score = 0"))
    assert (meddled.moves, meddled.score) == (clean.moves, clean.score)


def test_exploring_past_the_last_block_is_illegal():
    failure, _ = run('def decide(state):\n    return "explore"', blocks=5)
    assert (failure.kind, failure.round) == ("illegal_move", 6)


@pytest.mark.parametrize(
    "source", ["[" * 200_000, "x = " + "-" * 200_000 + "1", "1" + "+1" * 10**5], ids=len
)
def test_deep_nesting_is_refused(source):
    assert run(source)[0].kind == "syntax"
