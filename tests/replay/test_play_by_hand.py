import pytest

from engine.games import make_game
from tests.people import ok, refusal
from tests.replay.contests import open_contest


def play(person, answers, contest="main", seed="7"):
    return person.post(f"/api/contests/{contest}/play", json={"seed": seed, "answers": answers})


def test_each_move_earns_and_pays_what_the_rules_say(outsider):
    map_ = make_game().make_map("7")
    hand = ok(play(outsider, [["explore", 2], ["stay", 1], [0, 1]]))
    gains = [map_.yields[block] for block in (0, 1, 2, 2, 0)]
    assert hand["rounds"]["gains"] == gains
    assert hand["rounds"]["fees"] == [0, map_.fee, map_.fee, 0, map_.fee]
    assert hand["state"]["score"] == (sum(gains) - 3 * map_.fee) / 100
    assert (hand["state"]["remaining"], hand["ending"]) == (195, None)


@pytest.mark.parametrize(
    ("name", "rivals"), [("farm", ["commit-40", "oracle"]), ("noisy-farm", ["commit-40"])]
)
def test_playing_as_the_baseline_does_ties_with_it(site, outsider, name, rivals):
    open_contest(site, name)
    you, *house = ok(play(outsider, [["explore", 39], ["best", 160]], "game"))["ending"]["sides"]
    assert [each["name"] for each in house] == rivals
    assert (you["total"], you["gap"]) == (house[0]["total"], house[0]["gap"])


def test_a_bandit_keeps_its_means_until_the_end(site, outsider):
    map_ = open_contest(site, "bandit", rounds=50).make_map("7")
    hand = ok(play(outsider, [[3, 49]], "game"))
    assert hand["rounds"]["gains"] == [10_000 * map_.reveal(3, pull) for pull in range(49)]
    assert hand["ending"] is None
    assert (
        ok(play(outsider, [[3, 50]], "game"))["ending"]["sides"][0]["total"] == 50 * map_.means[3]
    )


def test_a_hidden_family_stays_hidden_until_the_end(site, outsider):
    family = open_contest(site, "farm", hide_family=True).make_map("7").family
    assert family not in play(outsider, [["explore", 5]], "game").text.lower()
    assert ok(play(outsider, [["stay", 199]], "game"))["ending"]["family"].lower() == family


@pytest.mark.parametrize(
    ("answers", "code"),
    [
        ([["stay", 200]], "too_many_moves"),
        ([["stay", 10**30]], "too_many_moves"),
        ([["stay", 1]] * 10_001, "invalid"),
        ([["stay", 0]], "invalid"),
        ([[True, 1]], "illegal_move"),
        ([[{"a": [1]}, 1]], "illegal_move"),
        ([[1, 1]], "illegal_move"),
        ([[-1, 1]], "illegal_move"),
        ([["dig", 1]], "illegal_move"),
    ],
    ids=range(9),
)
def test_bad_answers_are_refused(outsider, answers, code):
    assert refusal(play(outsider, answers)) == (422, code)
