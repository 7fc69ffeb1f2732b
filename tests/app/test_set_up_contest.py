from contextlib import contextmanager

import pytest
from bs4 import BeautifulSoup

from engine.games import GAMES
from engine.games.farm.baseline import best_k
from engine.parameters import parameters_of
from tests.course import logged
from tests.machine import eventually
from tests.people import commit, ok, refusal


def create(teacher, slug="week-3", **settings):
    return teacher.post("/api/contests", json={"slug": slug, **settings})


def edit(teacher, slug="main", **settings):
    return teacher.patch(f"/api/contests/{slug}", json=settings)


def test_a_new_contest_plays_its_own_rules(alice, teacher):
    made = ok(
        create(teacher, "Week-3", title=" 第三周 ", parameters={"rounds": 10}, upload_quota=1)
    )
    assert (made["slug"], made["title"], made["parameters"]["blocks"]) == ("week-3", "第三周", 300)
    assert ok(alice.get("/api/contests/week-3")) == made
    assert not [name for name in made if "secret" in name]
    only_ten = "def decide(state):\n    assert state.round <= 10\n    return 'best'\n"
    assert alice.submit(only_ten, contest="week-3")["status"] == "accepted"
    assert refusal(alice.upload(commit(5), contest="week-3")) == (403, "quota_used")
    eventually(lambda: alice.board("week-3")["house"])
    assert alice.board()["entries"] == []


@pytest.mark.parametrize(
    ("settings", "code"),
    [
        ({"slug": "main"}, "slug_taken"),
        ({"slug": "new"}, "slug_taken"),
        ({"slug": "../x"}, "bad_slug"),
        ({"game": "chess"}, "unknown_game"),
        ({"parameters": {"rounds": 0}}, "bad_parameter"),
        ({"parameters": {"arms": 3}}, "bad_parameter"),
        ({"game": "bandit", "parameters": {"means": "high, low"}}, "bad_parameter"),
        ({"time_zone": "../etc/passwd"}, "bad_zone"),
        ({"deadline": "0001-01-01T00:00"}, "bad_time"),
        ({"opens_at": "2030-01-02T00:00", "deadline": "2030-01-01T00:00"}, "bad_time"),
        ({"time_zone": "Europe/London", "deadline": "2030-03-31T01:30"}, "no_such_time"),
        ({"time_zone": "Europe/London", "deadline": "2030-10-27T01:30"}, "ambiguous_time"),
        ({"hidden_secret": "chosen"}, "invalid"),
    ],
)
def test_bad_settings_are_refused_and_create_nothing(teacher, settings, code):
    assert refusal(create(teacher, **settings))[1] == code
    assert len(ok(teacher.get("/api/contests"))) == 1


def test_the_form_has_a_field_for_every_parameter_of_every_game(teacher):
    page = BeautifulSoup(teacher.get("/teacher/contests/new").text, "html.parser")
    for name, game in GAMES.items():
        fields = [each["name"] for each in page.select(f'[data-game="{name}"] [name]')]
        assert fields == [f"parameters.{key}" for key in parameters_of(game)]


def test_an_edit_keeps_what_it_does_not_name(teacher):
    ok(edit(teacher, parameters={"rounds": 50}, deadline="2030-01-01T08:00"))
    edited = ok(edit(teacher, parameters={"blocks": 9}, time_zone="europe/london"))
    assert (edited["parameters"]["rounds"], edited["parameters"]["blocks"]) == (50, 9)
    assert (edited["deadline"], edited["time_zone"]) == ("2030-01-01T00:00:00Z", "Europe/London")
    edited = ok(edit(teacher, game="bandit", parameters={"means": "0.2，0.7"}, deadline=None))
    assert (edited["parameters"]["means"], edited["deadline"]) == ([0.2, 0.7], None)


def test_an_offset_settles_an_ambiguous_time_and_the_form_then_keeps_it(teacher):
    ok(edit(teacher, time_zone="Europe/London", deadline="2030-10-27T01:30+01:00"))
    assert ok(edit(teacher, deadline="2030-10-27T01:30"))["deadline"] == "2030-10-27T00:30:00Z"


def test_a_date_without_a_time_of_day_is_refused(teacher):
    assert "2027-03-01T23:59" in edit(teacher, deadline="2027-03-01").json()["message"]


def test_trials_give_way_to_another_game(site, alice, teacher, monkeypatch):
    trial = alice.submit(commit(5), route="trials")
    ok(edit(teacher, parameters={"rounds": 50}))
    assert refusal(alice.get(f"/api/submissions/{trial['id']}")) == (404, "no_submission")
    monkeypatch.setattr(site.classroom.judging.uploads, "add", lambda *_: None)
    ok(alice.upload(commit(5), route="trials"))
    assert refusal(edit(teacher, game="bandit")) == (409, "trials_waiting")


def test_an_upload_fixes_the_game(alice, teacher):
    ok(alice.upload(commit(5)))
    assert refusal(edit(teacher, game="bandit", title="Lost")) == (409, "game_fixed")
    assert refusal(edit(teacher, parameters={"rounds": 50})) == (409, "game_fixed")
    assert ok(edit(teacher, game="farm", parameters={"rounds": 200}))["title"] == ""


def test_a_changed_commitment_is_logged_until_a_run_fixes_it(alice, teacher):
    alice.submit(commit(5))
    old = ok(edit(teacher, seconds_per_map=10, hidden_maps=100))["commitment"]
    assert logged(teacher) == []
    new = ok(edit(teacher, hidden_maps=2))["commitment"]
    assert logged(teacher) == [
        "In main, changed “Hidden maps” from 100 to 2.",
        f"The commitment of main changed from {old} to {new}.",
    ]
    teacher.official_run()
    assert refusal(edit(teacher, hidden_maps=1)) == (409, "commitment_fixed")
    assert refusal(edit(teacher, seconds_per_map=1)) == (409, "commitment_fixed")


def test_an_archived_contest_keeps_its_board_and_takes_nothing(alice, teacher):
    alice.submit(commit(5))
    ok(edit(teacher, archived=True))
    assert refusal(alice.upload(commit(6))) == (403, "archived")
    assert len(alice.board()["entries"]) == 1
    ok(edit(teacher, archived=False))
    ok(alice.upload(commit(6)))


def test_a_new_baseline_is_found_before_the_write_begins(site, teacher, monkeypatch):
    write, searches = site.db.write, []

    @contextmanager
    def watched(**options):
        before = best_k.cache_info().misses
        with write(**options) as session:
            yield session
        searches.append(best_k.cache_info().misses - before)

    monkeypatch.setattr(site.db, "write", watched)
    best_k.cache_clear()
    ok(create(teacher, parameters={"rounds": 5, "blocks": 5, "depletion": 10}))
    ok(edit(teacher, "week-3", parameters={"depletion": 20}))
    assert best_k.cache_info().misses >= 2
    assert set(searches) == {0}
