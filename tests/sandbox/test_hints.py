"""What a student is told, where a file in strategies/ cannot show it."""

import os
import sys

import pytest

from app.i18n import translations
from engine.failure import Failure, checked_failure
from engine.game import IllegalMove
from engine.seeds import PUBLIC_SEEDS
from engine.strategy.libraries import python_version
from engine.strategy.prints import Prints
from engine.strategy.runner import RunningGame, Strategy
from engine.strategy.syntax import compile_strategy
from tests.sandbox.judging import COMMIT, FARM, STAY, play


def failure_of(judge, source):
    return play(judge, source).results[0].failure


@pytest.mark.parametrize(
    ("code", "chinese"),
    [
        ("if True\n    pass", "缺少冒号"),
        ("x = (1", "括号 '(' 没有闭合"),
        ("return 1", "'return' 写在了函数外面"),
        ("m + 1", "NameError: 名字 'm' 没有定义"),
        ("[][0]", "list 的下标超出了范围"),
        ("1 < None", "'int' 和 'NoneType' 类型的值不能用 '<' 比较"),
        ("max([])", "max() 的参数是空"),
        ("n = 0\ndef f():\n    n += 1\nf()", "global"),
        ("raise ValueError('100%s mine')", "ValueError: 100%s mine"),
    ],
)
def test_pythons_errors_are_told_in_the_students_language(judge, code, chinese):
    failure = failure_of(judge, code + STAY)
    assert chinese in failure.message(FARM, translations("zh").gettext)
    assert failure.details["error"] in failure.message(FARM)


@pytest.mark.skipif(sys.version_info >= (3, 12), reason="this Python has them")
@pytest.mark.parametrize(
    "code",
    [
        'print(f"{dict(a=1)["a"]}")',
        'print(f"{", ".join("ab")}")',
        """print(f"{'\\n'.join('ab')}")""",
        "type Move = int",
        "def first[T](items: list[T]): pass",
        "from itertools import batched",
        "import math; math.sumprod([1], [2])",
    ],
)
def test_what_needs_a_newer_python_names_this_one(judge, code):
    failure = failure_of(judge, code + STAY)
    assert python_version() == "3.11"
    assert "Python 3.11" in failure.message(FARM)
    assert failure.line == 1


@pytest.mark.parametrize(
    "code",
    [
        'print(f"{x")',
        "for i in range(3)",
        "For i in range(3):",
        "From math import sqrt",
        "print x",
        "阈值 = = 4",
        "x = 1\n  % 2",
    ],
)
def test_a_slip_is_not_taken_for_prose_or_newer_syntax(code):
    assert compile_strategy(code + STAY).cause in ("syntax", "indentation")


@pytest.mark.parametrize(
    "code",
    [
        "from math import nothing_like_it",
        "from json import nothing_like_it",
        "import pickle; pickle.loads(b'c__main__\\nGone\\n.')",
        "import pickle; pickle.loads(b'cjson\\nGone\\n.')",
        "import json; return json",
        "return state",
        "return type(state)",
        "raise ValueError(type(state))",
        "import numpy; numpy.mean([]); [][0]",
    ],
)
def test_no_path_or_module_of_ours_is_shown(judge, code):
    batch = play(judge, f"def decide(state):\n    {code}")
    failure = batch.results[0].failure
    shown = failure.message(FARM) + failure.traceback + batch.output
    assert not [each for each in (os.sep, "engine.", "sandbox.") if each in shown], shown


def test_finding_the_line_of_an_answer_prints_nothing_more(judge):
    source = (
        "def decide(state):\n    print('hi', end='')\n    if 1: return -state.round\n    return id"
    )
    batch = play(judge, source)
    assert (batch.output, batch.results[0].failure.line) == ("hi", 3)


def test_finding_the_line_of_an_answer_cannot_hang(judge):
    source = """def decide(state):
    while state.memory: pass
    state.memory["asked"] = True
    if state.round: return -state.round
    return state.round"""
    failure = failure_of(judge, source)
    assert (failure.cause, failure.line) == ("illegal_move", 1)


def test_a_move_refused_after_the_fact_is_told_in_the_games_words(monkeypatch):
    for stream in ("stdout", "stderr"):
        monkeypatch.setattr(sys, stream, getattr(sys, stream))
    monkeypatch.setitem(sys.modules, "strategy", None)

    def refuse(*_):
        raise IllegalMove("That block is flooded.")

    game = FARM.start(FARM.make_map(PUBLIC_SEEDS[0]).briefing)
    monkeypatch.setattr(type(game), "learn", refuse)
    running = RunningGame(Strategy(COMMIT), FARM, game, 0, Prints(len, 0).open())
    running.take_turn(None)
    running.take_turn(1)
    failure = checked_failure(vars(running.failure))
    assert failure.line == 3
    assert failure.message(FARM).endswith("not a legal move. That block is flooded.")


def test_a_stored_refusal_of_an_import_is_still_told():
    stored = Failure("import", {"name": "pandas", "available": "numpy, math"})
    assert stored.message(FARM).startswith("pandas cannot")


def test_a_table_that_is_built_for_every_map_is_named_as_the_cause(judge):
    table = "import time\nend = time.process_time() + 0.04\nwhile time.process_time() < end: pass"
    failure = play(judge, table + COMMIT, maps=20, seconds=0.3).results[-1].failure
    assert failure.cause == "slow_start"
    assert "runs again for every map" in failure.message(FARM)
    assert float(failure.details["each"]) >= 0.04


def test_a_run_never_calls_decide_again_to_find_the_line(judge):
    source = (
        "import os\nanswers = ['bad']\ndef decide(state):\n"
        "    if answers:\n        return answers.pop()\n    return os._exit(1)"
    )
    results = play(judge, source, maps=2, per_map=True).results
    assert [each.failure.cause for each in results] == ["illegal_move"] * 2
