"""Play at home gives what the server's sandbox gives."""

import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import psutil
import pytest

from engine.games import GAMES, make_game
from engine.house import house_source
from engine.seeds import PUBLIC_SEEDS, in_batches
from engine.work import Limits, Work
from sandbox.judge import Judge
from sandbox.local import AT_HOME, LocalJudge
from tests.machine import eventually, is_alive

FARM = make_game()
SHORT = Limits(seconds=0.15)
LUCKY = """
import math, random
import numpy as np
math.games = getattr(math, "games", 0) + 1
K = random.randint(2, 20) + np.random.default_rng().integers(20) + np.random.randint(9) + math.games
K += "abcdefgh".index(next(iter(set("abcdefgh"))))
print("探", K)
def decide(state):
    return "explore" if len(state.yields) < K else "best"
"""


def in_round_57(statement):
    return f"""import os, sys, time
def decide(state):
    if state.round == 57:
        {statement}
    return "explore" if state.round < 31 else "best"
"""


REFUSED = {
    "syntax": ("def decide(state)：\n", "syntax"),
    "no decide": ("x = 1\n", "contract"),
    "raises": (in_round_57("1 / 0"), "exception"),
    "pandas": (in_round_57("import pandas; pandas.Series()"), "exception"),
    "opens a file": (in_round_57("open('notes.txt', 'w')"), "exception"),
    "reads the keyboard": (in_round_57("input()"), "exception"),
    "illegal": (in_round_57("return -1"), "illegal_move"),
    "exits": (in_round_57("print('bye'); os._exit(0)"), "crash"),
    "segfaults": (in_round_57("import numpy; numpy.ctypeslib.ctypes.string_at(0)"), "crash"),
    "allocates": (in_round_57("bytearray(2**31)"), "memory"),
    "loops": (in_round_57("while True: pass"), "timeout"),
    "sleeps": (in_round_57("time.sleep(60)"), "timeout"),
    "loops in C": (in_round_57("sum(range(10**14))"), "timeout"),
}


@pytest.fixture(scope="module")
def server():
    if sys.platform != "linux":
        pytest.skip("the sandbox needs Linux")
    with Judge() as judge:
        yield judge


@pytest.fixture(scope="module")
def windows():
    with LocalJudge(cores=1, setup=replace(AT_HOME, fork=False)) as judge:
        yield judge


def seen(batch):
    results = [(r.seed, r.family, r.ceiling, r.total, r.failure) for r in batch.results]
    return results, batch.output, batch.output_cut


def test_chance_and_leftover_state_play_out_as_on_the_server(home, windows, server):
    work = Work(LUCKY, FARM, PUBLIC_SEEDS, Limits())
    expected = server.play(work)
    assert not any(result.failure for result in expected.results)
    for batch in [*home.play([work] * 3), *windows.play([work])]:
        assert seen(batch) == seen(expected)
        assert batch.results == expected.results


@pytest.mark.parametrize("name", GAMES)
def test_every_games_references_score_as_on_the_server(name, home, server):
    game = make_game(name)
    works = [Work(house_source(game, n), game, ("1", "2"), Limits()) for n in game.references]
    assert [b.results for b in home.play(works)] == [server.play(w).results for w in works]


@pytest.mark.parametrize("case", REFUSED)
def test_a_refusal_is_the_servers(case, home, server):
    source, kind = REFUSED[case]
    work = Work(source, FARM, PUBLIC_SEEDS, SHORT if kind == "timeout" else Limits())
    [batch] = home.play([work])
    assert [result.failure.kind for result in batch.results] == [kind]
    assert seen(batch) == seen(server.play(work))


@pytest.mark.parametrize("case", ["exits", "loops"])
def test_a_refusal_is_the_same_without_fork(case, home, windows):
    source, kind = REFUSED[case]
    work = Work(source, FARM, PUBLIC_SEEDS, Limits(0.5) if kind == "timeout" else Limits())
    assert seen(windows.play([work])[0]) == seen(home.play([work])[0])


def test_an_official_failure_zeroes_that_map_alone(home, server):
    source = in_round_57("if state.dist == 'beta': os._exit(1)")
    work = Work(source, FARM, PUBLIC_SEEDS, Limits(per_map=True))
    [batch] = home.play([work])
    assert [r.seed for r in batch.results if not r.total] == ["50005", "50017", "50019"]
    assert seen(batch) == seen(server.play(work))


def test_an_uploads_time_is_shared_by_its_maps(home):
    source = in_round_57("time.sleep(0.05)")
    upload, official = home.play(
        [Work(source, FARM, PUBLIC_SEEDS, Limits(0.6, per_map)) for per_map in (False, True)]
    )
    assert len(upload.results) > 1
    assert upload.results[-1].failure.kind == "timeout"
    assert not any(result.failure for result in official.results)


def test_a_flood_of_prints_is_cut(home):
    work = Work(in_round_57("print('x' * 10**6)"), FARM, PUBLIC_SEEDS, Limits(output_bytes=100))
    [batch] = home.play([work])
    assert (batch.output, batch.output_cut, len(batch.results)) == ("x" * 100, True, 20)


def test_results_keep_their_order_and_progress_counts_games(home):
    seeds, calls = [str(seed) for seed in range(45)], []
    works = [Work(house_source(FARM, "commit"), FARM, b, Limits()) for b in in_batches(seeds)]
    batches = home.play(works, lambda *counts: calls.append(counts))
    assert [result.seed for batch in batches for result in batch.results] == seeds
    assert calls == [(20, 45), (40, 45), (45, 45)]


def test_a_map_can_be_played_without_numpy():
    """Otherwise every referee would hold a copy of it."""
    maps = pickle.dumps(
        [make_game(name).make_map("1") for name in ("farm", "noisy-farm", "bandit")]
    )
    code = (
        "import pickle, sys, sandbox.referee; "
        "[each.reveal(1, 0) for each in pickle.load(sys.stdin.buffer)]; "
        "print('numpy' in sys.modules, end='')"
    )
    assert subprocess.check_output([sys.executable, "-c", code], input=maps) == b"False"


@pytest.mark.parametrize("fork", [True, False])
def test_leaving_in_mid_game_ends_the_strategy(fork):
    before = set(psutil.Process().children(recursive=True))

    def started():
        return set(psutil.Process().children(recursive=True)) - before

    with ThreadPoolExecutor(1) as thread, LocalJudge(1, replace(AT_HOME, fork=fork)) as judge:
        thread.submit(judge.play, [Work("while True: pass", FARM, PUBLIC_SEEDS, Limits(60))])
        eventually(lambda: any(each.cpu_times().user > 0.7 for each in started()))
        processes = started()
    eventually(lambda: not any(map(is_alive, processes)), seconds=5)
