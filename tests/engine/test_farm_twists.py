from dataclasses import replace
from functools import cache
from itertools import product

import pytest

from engine.game import IllegalMove
from engine.games.farm.game import Farm
from engine.games.farm.oracle import one_way_moves
from engine.house import house_names, house_source
from tests.engine.house import played

TWISTS = [{"depletion": 5}, {"no_return": True}, {"depletion": 50, "no_return": True}]


def small_map(game, yields, fee):
    map_ = game.make_map("1")
    briefing = (fee, yields[0], None)
    return replace(map_, yields=yields, fee=fee, briefing=briefing, ceiling=game.ceiling(yields))


def test_a_block_loses_yield_in_every_round_on_it_and_never_recovers():
    game = Farm(rounds=6, blocks=3, depletion=10)
    map_, moves = small_map(game, (1000, 850, 2000), fee=7), [1, 0, 0, 1, 1]
    assert [turn.gain for turn in game.turns(map_, moves)] == [1000, 850, 900, 810, 765, 688]
    state = game.replay(map_, moves[:3]).state()
    assert (state.yields, state.best_index, state.depletion) == ([7.29, 7.65], 1, 0.1)
    assert map_.ceiling == 2000 + 1800 + 1620 + 1458 + 1312 + 1180
    assert list(game.gap(map_, moves).values()) == [map_.ceiling - 5054, 729 - 688, 21]


def test_with_no_going_back_best_stays_and_an_earlier_block_is_illegal():
    game = Farm(no_return=True)
    map_ = small_map(game, (900, 100, 500), fee=7)
    play = game.replay(map_, [1])
    assert (play.read("best"), play.state().best_yield, play.state().no_return) == (1, 9, True)
    with pytest.raises(IllegalMove):
        play.step(play.read(0), map_)
    assert (play.moves, play.score) == ([1], 993)


def test_the_usual_game_answers_for_twists_without_listing_them():
    state = Farm().start((1, 1, None)).state()
    assert (state.depletion, state.no_return) == (0, False)
    assert not {"depletion", "no_return"} & vars(state).keys()
    assert not {"rotation", "reservation"} & {*house_names(Farm())}


@pytest.mark.parametrize("twist", TWISTS)
def test_no_way_to_play_passes_the_ceiling(twist):
    game = Farm(rounds=6, blocks=3, **twist)
    map_, totals = small_map(game, (1000, 990, 930), fee=0), []
    for moves in product(range(3), repeat=5):
        try:
            totals.append(game.total(map_, moves))
        except IllegalMove:
            continue
    assert 0.99 * map_.ceiling < max(totals) <= map_.ceiling


@pytest.mark.parametrize(("rounds", "blocks"), [(25, 40), (40, 8)])
def test_the_one_way_oracle_follows_the_full_table(rounds, blocks):
    def by_table(yields, fee):
        @cache
        def look(left, unvisited):
            worths = (x + worth(x, left - 1, unvisited - 1) for x in yields)
            return sum(worths) / blocks - fee if unvisited else 0

        @cache
        def worth(y, left, unvisited):
            return left and max(y + worth(y, left - 1, unvisited), look(left, unvisited))

        here = 0
        for left in range(rounds - 1, 0, -1):
            y, unvisited = yields[here], blocks - here - 1
            here += look(left, unvisited) > y + worth(y, left - 1, unvisited)
            yield here

    for map_ in map(Farm(blocks=blocks).make_map, "abcdefgh"):
        assert one_way_moves(map_.yields, map_.fee, rounds) == [*by_table(map_.yields, map_.fee)]


@pytest.mark.parametrize("twist", TWISTS)
@pytest.mark.parametrize(
    "size", [{"rounds": 2}, {"blocks": 1}, {"blocks": 7}, {"hide_family": True}]
)
def test_every_house_strategy_plays_legally_and_its_gap_adds_up(twist, size):
    game = Farm(**{"rounds": 40, "blocks": 50} | size | twist)
    maps = [game.make_map(seed) for seed in "123"]
    for name in {*house_names(game), *game.references, *game.withheld}:
        for map_, play in zip(maps, played(game, house_source(game, name), maps), strict=True):
            parts = game.gap(map_, play.moves).values()
            assert min(parts) >= 0
            assert sum(parts) == map_.ceiling - game.total(map_, play.moves)
