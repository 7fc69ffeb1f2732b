import json
from pathlib import Path

import pytest

from engine.games import make_game
from engine.house import house_source
from tests.engine.house import played

# Figures from an independent implementation of the map generator and the rules.
VECTORS = json.loads((Path(__file__).parent / "farm_vectors.json").read_text(encoding="utf-8"))
FARM = make_game("farm")


def total_of(name, map_):
    (play,) = played(FARM, house_source(FARM, name), [map_])
    return play.total(map_) / 100


@pytest.mark.parametrize("expected", VECTORS, ids=lambda row: row["seed"])
def test_a_seed_keeps_its_map_and_totals(expected):
    map_ = FARM.make_map(expected["seed"])
    assert expected == {
        "seed": map_.seed,
        "family": map_.family,
        "cost": map_.fee / 100,
        "first_yields": [amount / 100 for amount in map_.yields[:3]],
        "last_yield": map_.yields[-1] / 100,
        "lowest_yield": min(map_.yields) / 100,
        "sum_of_yields": sum(map_.yields) / 100,
        "ceiling": map_.ceiling / 100,
        **{f"total_commit_{k}": total_of(f"commit-{k}", map_) for k in (1, 40, 200)},
    }


def test_a_seed_is_text():
    assert FARM.make_map("007").yields != FARM.make_map("7").yields


@pytest.mark.parametrize("family", FARM.families)
def test_a_forced_family_keeps_the_scale(family):
    forced = make_game("farm", {"family": family}).make_map("1")
    assert (forced.family, forced.scale) == (family, FARM.make_map("1").scale)


def test_a_hidden_family_is_not_in_the_briefing():
    game = make_game("farm", {"hide_family": True})
    map_ = game.make_map("1")
    assert game.start(map_.briefing).state().dist is None
