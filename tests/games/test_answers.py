import pytest

from engine.game import IllegalMove
from engine.one_file.files import read_game
from engine.one_file.game import game_class
from tests.games.files import UNLISTED, adding, written


def game_with(folder, *changes):
    text = read_game(written(folder, *changes))
    return game_class(text.name, text.source, text.description)()


def test_a_listed_move_is_known_by_its_value(tmp_path):
    game = game_with(tmp_path, (UNLISTED[0], 'MOVES = [1.0, 0, {"a": 1, "b": [2]}]'))
    map_ = game.make_map("1")
    play, refusal = game.answered(map_, [(1, 1), (0.0, 1), ({"b": (2,), "a": 1}, 1), (True, 1)])
    assert play.moves == ["1.0", "0", '{"a":1,"b":[2]}']
    assert refusal is not None
    with pytest.raises(IllegalMove):  # The referee takes each move in one spelling only.
        game.replay(map_, ["1"])


def test_a_reason_may_be_given_in_both_languages(tmp_path):
    game = game_with(tmp_path, adding('game.require(False, {"en": "No.", "zh": "不行。"})'))
    assert str(game.answered(game.make_map("1"), [("pass", 1)])[1]) == "No. / 不行。"
