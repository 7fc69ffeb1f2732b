"""Playing maps side by side gives what playing them in order does, which is how local play goes."""

from itertools import cycle
from time import process_time
from timeit import timeit

import psutil
import pytest

from engine.games import GAMES, make_game
from engine.house import house_source
from engine.seeds import PUBLIC_SEEDS
from engine.work import Limits, Work
from sandbox.local import play_locally
from tests.machine import eventually
from tests.sandbox.judging import FARM, play

LATE, LATER = (FARM.make_map(seed).fee / 100 for seed in PUBLIC_SEEDS[3:5])
ON_A_LATE_MAP = """
import math
def decide(state):
    if state.cost == {late} and state.round == 20:
        {surprise}
    if state.cost == {later} and state.round == 25 and hasattr(math, "looks"):
        return "stay"
    return "explore" if len(state.yields) < 30 else "best"
"""
COUNTS_TURNS = """
def decide(state):
    kind = type(state)
    switched = getattr(kind, "last", None) is not state.memory
    kind.last = state.memory
    return "explore" if state.round < 4 or (switched and state.round < 10) else "stay"
"""


@pytest.mark.parametrize(("extra", "blocks"), [("", 9), ("import random", 3), ("print()", 3)])
def test_only_games_that_share_nothing_take_turns(judge, extra, blocks):
    results = play(judge, extra + COUNTS_TURNS, maps=4).results
    assert [max(result.moves) + 1 for result in results] == [3, blocks, blocks, blocks]


@pytest.mark.parametrize("name", GAMES)
def test_each_game_comes_out_the_same(judge, name):
    game = make_game(name, {"rounds": 60})
    source = house_source(game, game.baseline)
    side_by_side, in_order = (
        play(judge, source + extra, maps=20, game=game) for extra in ("", "\nimport time")
    )
    assert side_by_side.results == in_order.results


@pytest.mark.parametrize("per_map", [True, False])
@pytest.mark.parametrize(
    "surprise",
    [
        "print('late', state.yields[-1])",
        "import random; return random.randrange(10)",
        "math.looks = 5",
        "import statistics; return int(statistics.NormalDist().samples(1)[0] * 1e6) % 17",
        "1 / 0",
        "return None",
        "while True: pass",
    ],
)
def test_a_late_surprise_changes_nothing_on_other_maps(judge, surprise, per_map):
    source = ON_A_LATE_MAP.format(late=LATE, later=LATER, surprise=surprise)
    work = Work(source, FARM, PUBLIC_SEEDS[:6], Limits(0.15, per_map))
    here, (at_home,) = judge.play(work), play_locally([work])
    assert (here.results, here.output) == (at_home.results, at_home.output)


def test_running_out_of_shared_time_cannot_be_caught(judge):
    """Each later map takes about 20 ms, so together they pass the limit that none passes alone."""
    count = int(0.02 * 10**6 / timeit(lambda: sum(range(10**6)), timer=process_time, number=1))
    source = f"""
def decide(state):
    try:
        if state.round == 20 and state.cost != {FARM.make_map(PUBLIC_SEEDS[0]).fee / 100}:
            sum(range({count}))
    except BaseException:
        state.memory["caught"] = True
    return "explore" if len(state.yields) < 30 and not state.memory else "best"
"""
    block = play(judge, source, maps=20, seconds=0.15, per_map=True)
    assert [max(result.moves) for result in block.results] == [29] * 20


def blocks_in_a_row(judge, source, *series):
    limits = Limits(per_map=True)
    halves = cycle([PUBLIC_SEEDS[4:8], PUBLIC_SEEDS[:4]])
    return [judge.play(Work(source, FARM, next(halves), limits, name)) for name in series]


def test_a_child_plays_on_only_within_its_series(judge):
    def is_kept(*series):
        return max(blocks_in_a_row(judge, COUNTS_TURNS, *series)[1].results[0].moves) == 8

    assert eventually(lambda: is_kept("run 1", "run 1"), seconds=10)
    assert not is_kept("run 2", "practice 2")
    assert not is_kept("", "")


@pytest.mark.parametrize("surprise", ["pass", "print('late')", "1 / 0", "math.looks = 5"])
def test_a_kept_child_changes_no_result(judge, surprise):
    source = ON_A_LATE_MAP.format(late=LATE, later=LATER, surprise=surprise)
    kept, fresh = (blocks_in_a_row(judge, source, *[name] * 3) for name in ("run 1", ""))
    assert [(each.results, each.output) for each in kept] == [
        (each.results, each.output) for each in fresh
    ]


def test_a_kept_child_ends_when_no_work_follows(judge):
    blocks_in_a_row(judge, COUNTS_TURNS, "run 1")
    parents = psutil.Process(judge.pid).children()
    eventually(lambda: not any(parent.children() for parent in parents), seconds=5)
