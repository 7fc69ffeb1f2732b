"""The same file on the same seeds gives the same result: at home, on the server, at any width."""

from dataclasses import replace

import pytest

from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS, in_batches
from engine.work import Limits, Work
from sandbox.local import AT_HOME, LocalJudge
from sandbox.setup import Setup
from tests.sandbox.judging import COMMIT, FARM, play, shared_judge, totals

SEEDS = [str(seed) for seed in range(1, 41)]
BANDIT = make_game("bandit", {"rounds": 60})
# It reaches the clock without an import, so that its games still take turns.
WORK = """import sys
now = sys.modules["time"].process_time
def work(seconds):
    end = now() + seconds
    while now() < end: pass
"""


def stopping(condition, top="", each_round="pass"):
    return f"""{top}
def decide(state):
    {each_round}
    return "best" if len(state.yields) > 60 or ({condition}) else "explore"
"""


def keeping_notes(place, top=""):
    """It empties its notes in round 2, so it needs no more than to have them to itself."""
    note = f"{place}.seen = ([] if state.round == 2 else {place}.seen) + [state.current_yield]"
    return stopping(f"state.best_yield > 1.8 * sum({place}.seen[:9]) / 9", top, note)


def failing(how, top="import os"):
    mishap = f"if state.dist == 'beta' and state.round == 9: print('bye'); {how}"
    return stopping("random.random() < 0.05", f"import random\n{top}", mishap)


ISOLATED = {
    "notes on the state's class": keeping_notes("type(state)"),
    "notes on a module": keeping_notes("math", "import math"),
    "notes on sys": keeping_notes("sys", "import sys"),
    "notes on a module inside another": keeping_notes("np.linalg", "import numpy as np"),
    "notes in a module's dict": stopping(
        "vars(math)['n'] % 17 == 0", "import math", "vars(math)['n'] = vars(math).get('n', 0) + 1"
    ),
    "notes on builtins": stopping(
        "calls > 25", "import builtins", "builtins.calls = getattr(builtins, 'calls', 0) + 1"
    ),
    "random": stopping("random.gauss() > 1.5", "import random"),
    "random inside a library": stopping(
        "NormalDist().samples(1)[0] > 1.5", "from statistics import NormalDist"
    ),
    "NumPy": stopping(
        "np.random.randn() + rng.random() > 2", "import numpy as np\nrng = np.random.default_rng()"
    ),
    "NumPy, seeded": stopping("randn() > 1.5", "from numpy.random import randn, seed\nseed(3)"),
    "NumPy, another generator": stopping(
        "np.random.randn() > 1.5",
        "import numpy as np\nnp.random.set_bit_generator(np.random.PCG64())",
    ),
    "SciPy": stopping(
        "state.round % 9 == 0 and stats.norm.rvs() + np.random.rand() > 1",
        "import numpy as np\nfrom scipy import stats",
    ),
    "a late codec": stopping("state.dist == 'beta' and len('农'.encode('gb2312')) < state.round"),
    "an unused import": stopping("False", "import matplotlib.pyplot as plt\nplt.ion()"),
    "a pickle of its own class": stopping(
        "type(pickle.loads(b'c__main__\\nPlan\\n)R.')) is not Plan",
        "import pickle\nclass Plan: pass",
    ),
    "precision": stopping(
        "len(str(Decimal(1) / 3)) < state.round",
        "from decimal import *",
        "if state.round == 2: getcontext().prec = 5 + int(state.cost) % 20",
    ),
    "prints": stopping(
        "False", "print('start')", "if state.round < 9: print(state.score, end=' ')"
    ),
    "logging": stopping(
        "False",
        "import logging\nlogging.basicConfig(level=10)",
        "if state.round < 4: print('a'); logging.info(state.score)",
    ),
    "a stream of its own": stopping(
        "False",
        "import io, sys\nsys.stdout = io.TextIOWrapper(sys.stdout.buffer, 'utf-8')",
        "if state.round < 4: print('探', state.score)",
    ),
    "a higher recursion limit": stopping(
        "False", "import sys\nsys.setrecursionlimit(sys.getrecursionlimit() * 1000)"
    ),
    "raises on some maps": failing("1 / 0"),
    "is illegal on some maps": failing("return None"),
    "exits on some maps": failing("os._exit(0)"),
    "runs out of memory on some maps": failing("bytes(2**30)"),
    "has no room for all maps at once": stopping(
        "table is None",
        "try:\n    table = bytes(200 * 2**20)\nexcept MemoryError:\n    table = None",
    ),
}
COUNTING = "Counter.n = getattr(Counter, 'n', 0) + int(state.score)"
SHARED = {
    "notes on a library's class": stopping(
        "Counter.n % 7 == 0", "from collections import Counter", COUNTING
    ),
    "such notes, and exits": stopping(
        "Counter.n % 7 == 0",
        "import os\nfrom collections import Counter",
        f"{COUNTING}; state.round == 9 and state.dist == 'beta' and os._exit(0)",
    ),
    "such notes, and raises": stopping(
        "Counter.n % 7 == 0",
        "from collections import Counter",
        f"{COUNTING}; 1 / (Counter.n % 499)",
    ),
}
CORPUS = {name: (FARM, source) for name, source in (ISOLATED | SHARED).items()} | {
    "a bandit": (BANDIT, "import random\ndecide = lambda state: random.randrange(state.arms)"),
    "a noisy farm": (make_game("noisy-farm", {"rounds": 60}), ISOLATED["random"]),
}


def seen(batches):
    return [(batch.results, batch.output, batch.output_cut) for batch in batches]


@pytest.fixture(scope="module")
def without_fork():
    with LocalJudge(cores=1, setup=replace(AT_HOME, fork=False)) as judge:
        yield judge


@pytest.mark.parametrize("per_map", [True, False], ids=["official", "upload"])
@pytest.mark.parametrize("name", CORPUS)
def test_at_home_on_the_server_and_at_each_width(name, per_map, judge, home):
    game, source = CORPUS[name]
    works = [Work(source, game, seeds, Limits(per_map=per_map)) for seeds in in_batches(SEEDS)]
    expected = [judge.play(work) for work in works]
    assert len({each.total for batch in expected for each in batch.results}) > 1
    assert seen(home.play(works)) == seen(expected)
    for width in (1, 2, 7):
        assert seen(map(shared_judge(Setup(width=width)).play, works)) == seen(expected)


@pytest.mark.parametrize("name", ["random", "logging", "NumPy", "such notes, and exits"])
def test_without_fork(name, judge, without_fork):
    work = Work(CORPUS[name][1], FARM, PUBLIC_SEEDS, Limits(per_map=True))
    assert seen(without_fork.play([work])) == seen([judge.play(work)])


@pytest.mark.parametrize("name", ISOLATED)
def test_a_map_is_played_as_if_it_were_alone(name, judge):
    work = Work(ISOLATED[name], FARM, PUBLIC_SEEDS[:6], Limits(per_map=True))
    alone = [judge.play(replace(work, seeds=(seed,))) for seed in work.seeds]
    together = judge.play(work)
    assert together.results == tuple(each.results[0] for each in alone)
    assert together.output == "".join(each.output for each in alone)
    assert any(each.failure for each in together.results) == ("some maps" in name)


def test_a_slower_machine_changes_nothing(judge):
    """Sleeping stands for slowness. It is enough to make the turns go one at a time."""
    source = SHARED["notes on a library's class"]
    slowed = source.replace("Counter.n =", "state.round in (2, 5) and sleep(0.01); Counter.n =")
    quick, slow = (
        play(
            judge,
            f"import sys\nsleep = sys.modules['time'].sleep\n{each}",
            maps=20,
            seconds=2,
            per_map=True,
        )
        for each in (source, slowed)
    )
    assert slow.results == quick.results


@pytest.mark.parametrize(("work", "passes"), [(0.102, False), (0.07, True)])
def test_the_time_limit_is_the_same_at_home(work, passes, judge, home):
    source = WORK + f"work({work})"
    played = Work(source + COMMIT, FARM, PUBLIC_SEEDS[:3], Limits(0.1, per_map=True))
    for batch in (judge.play(played), *home.play([played])):
        assert list(map(bool, totals(batch))) == [passes] * 3


@pytest.mark.parametrize("per_map", [True, False])
@pytest.mark.parametrize("hang", ["while True: pass", "sum(range(10**14))"])
def test_a_hang_on_one_map_is_charged_to_that_map(judge, hang, per_map):
    cost = FARM.make_map(PUBLIC_SEEDS[3]).fee / 100
    there = f"if (state.cost, state.round) == ({cost}, 20):\n        {hang}"
    source = COMMIT.replace("return", f"{there}\n    return")
    expected = totals(play(judge, COMMIT, maps=6))
    expected[3] = 0
    batch = play(judge, source, maps=6, seconds=1, per_map=per_map)
    assert totals(batch) == (expected if per_map else expected[:4])
    assert batch.results[3].failure.kind == "timeout"


def test_a_hang_is_blamed_on_its_own_line_though_the_other_maps_are_slow(judge):
    cost = FARM.make_map(PUBLIC_SEEDS[6]).fee / 100
    hang = f"work(0.0001)\n    while (state.cost, state.round) == ({cost}, 5): pass"
    source = stopping("False", WORK, hang)
    *finished, last = play(judge, source, maps=20, seconds=1).results
    assert (len(finished), last.failure.round) == (6, 5)
    assert "while (state.cost" in source.split("\n")[last.failure.line - 1]


def test_catching_every_exception_buys_no_time(judge):
    source = f"{WORK}def decide(state):\n    try: work(0.002)\n    except: pass\n    return 0"
    (result,) = play(judge, source, game=make_game("bandit"), seconds=0.2).results
    assert result.failure.kind == "timeout"
    assert len(result.moves) < 500


def test_a_file_that_watches_the_clock_sees_only_its_own_game(judge):
    top = WORK + "import time\nSTART = time.process_time()\nwork(0.02)"
    batch = play(judge, stopping("time.process_time() > START + 0.1", top), maps=10)
    assert [max(result.moves) for result in batch.results] == [60] * 10
