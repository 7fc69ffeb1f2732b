import hashlib

import numpy as np
import pytest
from bs4 import BeautifulSoup

from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from tests.people import commit, ok, refusal
from tests.results.teaching import CONTEST, audit_lines, published, result

FARM = make_game()
PUBLIC = ("standings", "results", "results/mine", "audit", "audit?revision=1")
PAGES = ("results", "results/mine", "reveal")


def fails_on(seed):
    fee = FARM.make_map(seed).fee / 100
    fault = (
        f"    if state.cost == {fee}:\n        print('my' + ' print')\n        1 / 0\n    return"
    )
    return commit(7).replace("    return", fault)


def assert_nothing_shows(person):
    for path in PUBLIC:
        assert refusal(person.get(f"{CONTEST}/{path}")) == (404, "not_published")
    for path in PAGES:
        page = person.get(f"/contests/main/{path}").text
        assert not [word for word in ("seed-", "my print", "ZeroDivision", "Bob") if word in page]


def test_hidden_games_show_only_while_published_and_only_to_their_player(
    alice, bob, teacher, monkeypatch
):
    monkeypatch.setattr("app.runs.games.BATCHES_A_PAGE", 1)
    monkeypatch.setattr("app.runs.games.MAPS_A_PAGE", 20)
    alice.submit(fails_on("seed-21"))
    bob.submit(commit(40))
    run = teacher.official_run(seeds=[f"seed-{number}" for number in range(1, 23)])
    assert_nothing_shows(alice)
    ok(teacher.publish(run["id"]))

    mine = ok(alice.get(f"{CONTEST}/results/mine", params={"page": 2}))
    failed, last = mine["maps"]
    assert (failed["number"], failed["seed"], failed["total"]) == (21, "seed-21", 0)
    assert (failed["place"], failed["error"]["line"], last["error"]) == (None, 4, None)
    assert mine["output"] == [{"first_map": 21, "last_map": 22, "text": "my print\n", "cut": False}]
    games = ok(alice.get(f"{CONTEST}/results/mine"))["maps"] + mine["maps"]
    assert sum(game["points"] for game in games) == mine["entry"]["points"]
    gaps = [game["share"] - game["baseline_share"] for game in games]
    assert mine["entry"]["difference"] == pytest.approx(np.mean(gaps))
    assert mine["entry"]["difference_error"] == pytest.approx(np.std(gaps, ddof=1) / 22**0.5)

    page = BeautifulSoup(alice.get("/contests/main/results/mine?page=2").text, "html.parser")
    assert "ZeroDivisionError" in page.text
    replay = page.select_one("#map-22 a")["href"]
    assert alice.get(replay).status_code == 200
    seen_by_bob = [bob.get(f"/contests/main/{path}?page=2").text for path in PAGES]
    seen_by_bob.append(str(audit_lines(bob.get(f"{CONTEST}/audit"))))
    assert not [text for text in seen_by_bob if "my print" in text or "ZeroDivision" in text]

    ok(teacher.post(f"{CONTEST}/withdraw"))
    assert_nothing_shows(alice)
    assert alice.get(replay).is_client_error


def test_the_commitment_is_the_hash_of_the_text_that_publishing_shows(entered, teacher, outsider):
    before = BeautifulSoup(outsider.get("/contests/main/results").text, "html.parser")
    published(teacher)
    page = BeautifulSoup(outsider.get("/contests/main/results").text, "html.parser")
    text = page.select_one("#commitment details code").text
    assert text == (
        "nodefarm commitment\nrules 1\ngame farm\n"
        'parameters {"blocks":300,"family":null,"hide_family":false,"rounds":200}\n'
        f"seconds 10.0\nmaps 3\nsecret {result(outsider)['secret']}\n"
    )
    assert hashlib.sha256(text.encode()).hexdigest() == before.select_one("#commitment code").text


def test_a_run_on_listed_seeds_keeps_the_committed_secret(site, entered, teacher, outsider):
    site.edit_contest(hidden_secret="never-to-be-seen")
    published(teacher, seeds=["1"])
    seen = [outsider.get(path).text for path in (f"{CONTEST}/results", "/contests/main/results")]
    assert "never-to-be-seen" not in str([seen, audit_lines(outsider.get(f"{CONTEST}/audit"))])


def test_memorised_public_maps_stand_out(site, alice, bob, teacher):
    maps = map(FARM.make_map, PUBLIC_SEEDS)
    stops = {each.fee / 100: each.yields.index(max(each.yields[:40])) + 1 for each in maps}
    alice.submit(commit(f"{stops}.get(state.cost, 1)"))
    bob.submit(commit(40))
    run = teacher.official_run(seed_text="1-20")
    page = BeautifulSoup(teacher.get(f"/teacher/runs/{run['id']}").text, "html.parser")
    assert [row.bdi.text for row in page.select(".standings tr:has(.badge.warn)")] == ["Alice"]
    best, _ = ok(teacher.get(f"/api/runs/{run['id']}/report"))["entries"]
    assert (best["nickname"], best["best_rank"], best["worst_rank"]) == ("Bob", 1, 1)
    assert (best["first_chance"], best["difference"], best["close_to_next"]) == (1, 0, False)
