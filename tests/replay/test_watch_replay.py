import json

import pytest
from bs4 import BeautifulSoup

from engine.games import GAMES, make_game
from engine.house import house_source
from tests.people import commit, ok, refusal
from tests.replay.contests import open_contest, replay

FAILS_ON_50003 = f"""
def decide(state):
    if state.cost == {make_game().make_map("50003").fee / 100} and state.round == 31:
        raise ValueError("</script><b>oops")
    return "explore"
"""


def page(person, **address):
    response = person.get("/contests/main/replay", params=address)
    assert response.status_code == 200
    return BeautifulSoup(response.text, "html.parser")


def options(soup, name):
    return [each["value"] for each in soup.select(f"select[name={name}] option")]


@pytest.mark.parametrize("name", GAMES)
def test_a_replay_is_the_game_that_was_judged_and_its_parts_add_up(site, alice, name):
    game = open_contest(site, name, rounds=100)
    verdict = alice.submit(house_source(game, game.baseline), contest="game")
    sides = {"a": f"submission:{verdict['id']}", "b": f"house:{game.baseline}"}
    shown = ok(replay(alice, "game", seed="50007", **sides))
    mine, house = shown["sides"]
    assert mine["total"] / shown["scale"] == verdict["maps"][6]["total"]
    assert mine["total"] == sum(mine["rounds"]["points"])
    assert mine["total"] + sum(part for _, part in mine["gap"]) == shown["ceiling"]
    assert 0 < len(mine["rounds"]["points"]) <= game.rounds
    assert house["rounds"] == mine["rounds"]


def test_the_house_plays_any_seed_for_anyone(outsider):
    map_ = make_game().make_map("课堂 7")
    (side,) = ok(replay(outsider, a="house:commit-3", seed="课堂 7"))["sides"]
    assert side["rounds"]["gains"] == [*map_.yields[:3], *[max(map_.yields[:3])] * 197]
    assert side["rounds"]["explored"] == [True] * 3 + [False] * 197
    assert side["rounds"]["fees"][:3] == [0, map_.fee, map_.fee]


def test_a_refused_file_opens_on_its_failure_and_says_why(alice):
    address = f"submission:{alice.submit(FAILS_ON_50003)['id']}"
    soup = page(alice, a=address)
    shown = json.loads(soup.find(id="replay").string)
    (side,) = shown["sides"]
    assert (shown["seed"], side["total"], len(side["rounds"]["gains"])) == ("50003", 0, 30)
    assert side["gap"] == [["Lost to the failure", shown["ceiling"]]]
    notice = soup.select_one(".notice.bad").text
    assert "ValueError: </script><b>oops" in notice and "Line 4" in notice
    assert options(soup, "seed") == ["50001", "50002", "50003"]
    assert refusal(replay(alice, a=address, seed="50004")) == (404, "not_played")


def test_a_trial_replays_on_its_own_maps(alice):
    trial = alice.submit(commit(5), route="trials")
    soup = page(alice, a=f"submission:{trial['id']}", b="house:oracle")
    assert options(soup, "seed") == [each["seed"] for each in trial["maps"]]


def test_the_page_offers_my_versions_and_nobody_elses(alice, bob, outsider):
    first, second = (alice.submit(commit(k))["id"] for k in (5, 6))
    bob.submit(commit(7))

    def offered(person):
        return [each for each in options(page(person), "a") if not each.startswith("house:")]

    assert offered(alice) == [f"submission:{second}", f"submission:{first}"]
    assert offered(outsider) == []


@pytest.mark.parametrize(
    ("address", "expected"),
    [
        ({"a": "commit-40"}, (422, "bad_side")),
        ({"a": "submission:" + "9" * 30}, (422, "bad_side")),
        ({"a": "submission:٣"}, (422, "bad_side")),
        ({"b": "house:../rules"}, (422, "unknown_strategy")),
        ({"seed": "a\0b"}, (422, "bad_seeds")),
        ({"seed": "7" * 201}, (422, "invalid")),
    ],
)
def test_a_bad_address_is_refused(outsider, address, expected):
    assert refusal(replay(outsider, **address)) == expected
