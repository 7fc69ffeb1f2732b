import statistics
from random import Random

import pytest

from engine.one_file.chance import Chance
from engine.one_file.fault import GameFault
from engine.work import Limits, Work
from sandbox.host import AT_HOME
from sandbox.judge import Judge, Stopped
from tests.games.files import BEFORE_PLAY, UNLISTED, adding, game_in, hiring_in, line_of, written

OFFICIAL = Limits(per_map=True)


@pytest.fixture(scope="module")
def judge():
    with Judge() as judge:
        yield judge
    AT_HOME.close()


def results(judge, game, source, seeds=("1", "2"), limits=OFFICIAL):
    return judge.play(Work(source, game, seeds, limits)).results


def test_a_seed_keeps_its_draws():
    chance = Chance("50001")
    assert [chance.random(), chance.getrandbits(70), chance.randrange(10)] == [
        0.32844844574486365,
        53558409651760446754,
        1,
    ]


def test_draws_are_even_and_a_round_does_not_depend_on_earlier_ones():
    first, second = Chance("1"), Chance("1")
    draws = [first.random() for _ in range(5000)]
    assert len(set(draws)) == 5000
    assert statistics.mean(draws) == pytest.approx(0.5, abs=0.015)
    first.gauss(0, 1)  # It keeps a second value for the next call.
    for chance in (first, second):
        chance.start_round(1)
    assert first.gauss(0, 1) == second.gauss(0, 1)
    assert isinstance(first, Random)


def test_a_game_ends_early_and_any_small_json_is_a_move(judge, tmp_path):
    game = game_in(written(tmp_path, UNLISTED))
    source = (
        "import numpy as np\n"
        "ANSWERS = [np.arange(2), {'张': (1.5, True)}, np.int64(7), 'hire']\n"
        "def decide(state):\n    return ANSWERS[state.round - 1]\n"
    )
    for result in results(judge, game, source):
        assert result.moves == ("[0,1]", '{"张":[1.5,true]}', "7", '"hire"')
        assert 0 < result.total == game.total(game.make_map(result.seed), result.moves)


@pytest.mark.parametrize("answer", ["None", "{1, 2}", "float('nan')", "'x' * 300", "'\\ud800'"])
def test_what_is_not_small_json_is_an_illegal_move(judge, tmp_path, answer):
    game = game_in(written(tmp_path, UNLISTED))
    failure = results(judge, game, f"def decide(state):\n    return {answer}\n")[0].failure
    assert (failure.kind, failure.round) == ("illegal_move", 1)


def test_a_move_that_the_file_refuses_fails_that_map_and_is_not_kept(judge, tmp_path):
    game = game_in(written(tmp_path, adding("game.require(value < 1e9 and best == values[0])")))
    played = results(judge, game, hiring_in(3), tuple(map(str, range(8))))
    refused = [result for result in played if result.failure]
    assert 0 < len(refused) < len(played)
    for result in refused:
        assert (result.failure.kind, result.failure.round) == ("illegal_move", 2)
        assert (result.moves, result.total) == (('"pass"',), 0)


@pytest.mark.parametrize("move", ["'\"no\"'", "'1e999'", "'[1, 2]'", "7"])
def test_a_forged_reply_leaves_only_legal_moves_on_record(judge, tmp_path, move):
    game = game_in(written(tmp_path, UNLISTED, adding("game.require(answer == 'pass')")))
    forger = (
        "import json, os, struct\n"
        "FAILURE = dict(cause='exit', details={}, round=1, line=1, traceback='')\n"
        "def decide(state):\n"
        f"    reply = json.dumps([dict(moves=[{move}], failure=FAILURE)]).encode()\n"
        "    os.write(3, struct.pack('I', len(reply)) + reply)\n"
        "    os.read(0, 1)\n"
    )
    (result,) = results(judge, game, forger, ("1",))
    assert result.failure.cause in ("exit", "protocol")
    assert result.moves == ()


def test_a_games_prints_and_sleep_cost_the_strategy_nothing(judge, tmp_path):
    slow = adding("print(values, flush=True), __import__('time').sleep(0.03)")
    game = game_in(written(tmp_path, slow))
    played = judge.play(Work(hiring_in(12), game, ("1",), Limits(seconds=0.2)))
    assert (played.results[0].failure, played.output) == (None, "")


@pytest.mark.parametrize(
    ("code", "words", "has_line"),
    [
        ("1 / 0", "ZeroDivisionError", True),
        ("raise SystemExit", "SystemExit", True),
        ("input()", "EOFError", True),
        ("__import__('os')._exit(3)", "with the code 3", False),
    ],
)
def test_a_game_that_fails_is_a_fault_and_the_judge_goes_on(judge, tmp_path, code, words, has_line):
    path = written(tmp_path, adding(code))
    with pytest.raises(GameFault, match=words) as fault:
        results(judge, game_in(path), hiring_in(3))
    assert fault.value.line == (line_of(path, code) if has_line else None)
    assert results(judge, game_in(path), hiring_in(1))[0].total > 0


@pytest.mark.parametrize("code", ["while True: pass", "10 ** 10 ** 10"])
def test_a_hanging_game_gives_way_to_other_work(judge, tmp_path, code):
    game = game_in(written(tmp_path, adding(code, BEFORE_PLAY)))
    with pytest.raises(Stopped):
        judge.play(Work(hiring_in(1), game, ("1",), OFFICIAL), lambda seconds: seconds < 0.1)
    assert results(judge, game_in(written(tmp_path)), hiring_in(1))[0].total > 0


def test_an_endless_loop_is_ended_and_its_line_named(tmp_path):
    # The file itself shortens the limit, which it can since it runs on the trusted side.
    loop = "import sandbox.game_watch as watch; watch.GAME_SECONDS = 0.2\n    while True: pass"
    path = written(tmp_path, adding(loop, BEFORE_PLAY))
    with pytest.raises(GameFault, match="endless loop") as fault:
        game_in(path).make_map("1")
    assert fault.value.line == line_of(path, "while True")
