import pytest

from engine.games import make_game
from tests.sandbox.judging import STAY, play


def test_changing_the_state_changes_nothing(judge):
    source = 'def decide(state):\n    {}\n    return "explore" if state.round < 9 else "best"'
    clean = play(judge, source.format("pass"))
    meddled = play(judge, source.format("state.yields.sort(); state.best_index = state.score = 0"))
    assert meddled.results == clean.results


def test_exploring_past_the_last_block_is_illegal(judge):
    game = make_game("farm", {"blocks": 5})
    failure = play(judge, 'def decide(state):\n    return "explore"', game=game).results[0].failure
    assert (failure.kind, failure.round) == ("illegal_move", 6)


@pytest.mark.parametrize(
    "source", ["[" * 200_000, "x = " + "-" * 200_000 + "1", "1" + "+1" * 10**5], ids=len
)
def test_deep_nesting_is_refused(judge, source):
    assert play(judge, source).results[0].failure.kind == "syntax"


def test_a_refusal_that_a_library_swallows_fails_the_game(judge):
    source = f"class Table:\n    def __del__(self):\n        open('table')\nTable(){STAY}"
    assert play(judge, source).results[0].failure.cause == "system"
