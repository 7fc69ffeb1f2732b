import pytest

from engine.games import make_game
from engine.seeds import derive_seeds, in_batches, parse_seeds
from engine.text import BadInput


def test_ranges_and_words_between_any_separator():
    assert parse_seeds("1-3， 007;秘密:7\r\n9", most=10) == ("1", "2", "3", "007", "秘密:7", "9")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "from 1 to 10"),
        ("1-99999999999", "from 1 to 10"),
        ("5-1", "backwards"),
        ("1 1", "twice"),
    ],
)
def test_bad_lists_name_their_fault(text, cause):
    with pytest.raises(BadInput, match=cause):
        parse_seeds(text, most=10)


def test_more_maps_from_one_secret_start_with_the_same_blocks():
    assert in_batches(derive_seeds("s", 50))[:2] == in_batches(derive_seeds("s", 40))
    assert not set(derive_seeds("s", 50)) & set(derive_seeds("t", 50))


@pytest.mark.parametrize(
    "parameters", [{"rounds": 1}, {"rounds": True}, {"family": "x"}, {"hide_family": 1}, {"k": 1}]
)
def test_a_bad_parameter_is_named(parameters):
    with pytest.raises(BadInput, match=next(iter(parameters))):
        make_game("farm", parameters)
