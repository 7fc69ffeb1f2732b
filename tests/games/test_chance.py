from copy import deepcopy

from engine.one_file.chance import Chance


def test_a_copy_or_a_saved_state_repeats_the_draws():
    """A game may look ahead in this way, to work out its ceiling."""
    chance = Chance("1")
    chance.gauss()
    state, copy = chance.getstate(), deepcopy(chance)
    draws = [chance.gauss() for _ in range(20)]
    chance.setstate(state)
    assert [chance.gauss() for _ in range(20)] == draws == [copy.gauss() for _ in range(20)]
