import pytest

from tests.course import ROSTER, edit, id_of, import_roster, in_hours
from tests.people import commit, ok, refusal

TEAM = "/api/contests/main/team"


@pytest.fixture(autouse=True)
def _pairs(teacher):
    ok(edit(teacher, team_size=2, hidden_maps=2))


def start(player, name="Ants"):
    return ok(player.post(TEAM, json={"name": name}))["invitation"]


def accept(player, invitation):
    return player.put(TEAM, json={"invitation": invitation})


def me(player):
    return ok(player.get("/api/contests/main/me"))


def names(person):
    return sorted(each["nickname"] for each in person.board()["entries"])


def form(teacher, **more):
    return teacher.put("/api/contests/main/teams", json={"column": "小组", **more})


def teams(teacher):
    rows = ok(teacher.get("/api/contests/main/entries"))
    return [row["team"] and row["team"]["nickname"] for row in rows]


def test_a_team_has_one_entry_which_every_member_can_change(site, teacher, alice, bob):
    ok(edit(teacher, upload_quota=3))
    first = alice.submit(commit(10))
    bob.submit(commit(20))
    invitation = start(alice)
    ok(accept(bob, invitation.lower()))
    assert names(alice) == ["Ants"]
    assert me(bob)["entry"]["id"] == first["id"]
    assert bob.submit(commit(30))["version"] == 2
    ok(bob.post(f"/api/submissions/{first['id']}/pin"))
    assert me(alice) == me(bob)
    assert (me(alice)["entry"]["version"], me(alice)["uploads_left"]) == (1, 1)
    assert [each["nickname"] for each in teacher.official_run()["entries"]] == ["Ants"]
    assert refusal(accept(site.player("Carol"), invitation)) == (409, "team_full")


def test_leaving_loses_nobody_their_entry_and_gains_no_uploads(teacher, alice, bob):
    ok(edit(teacher, upload_quota=2))
    alice.submit(commit(10))
    own = bob.submit(commit(20))
    ok(accept(bob, invitation := start(alice)))
    assert refusal(bob.post(f"/api/submissions/{own['id']}/pin")) == (409, "cannot_pin")
    shared = bob.submit(commit(30))
    ok(bob.delete(TEAM))
    assert me(bob)["entry"]["id"] == own["id"]
    assert bob.get(f"/api/submissions/{shared['id']}").status_code == 404
    assert refusal(accept(bob, invitation)) == (401, "wrong_code")
    ok(alice.delete(TEAM))
    assert names(alice) == ["Alice", "Bob"]
    assert (me(alice)["entry"]["id"], me(alice)["uploads_left"]) == (shared["id"], 0)
    start(alice)
    assert me(alice)["uploads_left"] == 0


def test_teams_are_fixed_at_the_deadline_whatever_the_extension(site, teacher, alice, bob):
    invitation = start(alice)
    ok(edit(teacher, deadline=in_hours(-1)))
    for name in ("Alice", "Bob"):
        route = f"/api/contests/main/entries/{id_of(site, name)}/extension"
        ok(teacher.put(route, json={"until": in_hours(1)}))
    for reply in (accept(bob, invitation), alice.delete(TEAM), bob.post(TEAM, json={"name": "B"})):
        assert refusal(reply) == (403, "teams_fixed")
    ok(teacher.put(f"/api/contests/main/entries/{id_of(site, 'Bob')}/team", json={"name": "Ants"}))
    assert bob.submit(commit(5))["id"] == me(alice)["entry"]["id"]
    assert refusal(edit(teacher, team_size=1)) == (409, "teams_too_large")


def test_an_excluded_player_cannot_hide_in_a_team(site, teacher, alice, bob):
    route = f"/api/contests/main/entries/{id_of(site, 'Bob')}/exclusion"
    ok(teacher.put(route, json={"reason": "copied"}))
    assert refusal(accept(bob, start(alice))) == (403, "excluded")


def test_teams_do_not_fill_the_class(site, alice, monkeypatch):
    monkeypatch.setattr("app.people.players.MOST_PLAYERS", 2)
    start(alice)
    start(site.player("Bob"), "Bees")
    reply = site.person().post("/api/players", json={"nickname": "Carol"})
    assert refusal(reply) == (409, "class_full")


def test_a_team_cannot_pose_as_a_player_or_be_signed_in_to(site, teacher, alice, bob, outsider):
    assert refusal(alice.post(TEAM, json={"name": "bob"})) == (409, "nickname_taken")
    start(alice)
    assert refusal(bob.post(TEAM, json={"name": "ANTS"})) == (409, "nickname_taken")
    assert outsider.post("/api/players", json={"nickname": "ants"}).status_code == 409
    assert teacher.post(f"/api/players/{id_of(site, 'Ants')}/reset").status_code == 404


def test_a_roster_column_forms_teams_of_students_who_need_not_have_joined(site, teacher):
    codes = import_roster(site, teacher)
    lin = site.player("Lin", code=codes[0])
    entered = lin.submit(commit(10))
    assert refusal(form(teacher)) == (409, "team_in_sections")
    assert refusal(form(teacher, by_section=False)) == (409, "team_full")
    assert teams(teacher) == [None] * 4
    ok(form(teacher, by_section=True))
    assert teams(teacher) == ["一班 甲", "一班 甲", "二班 甲", None]
    assert refusal(lin.delete(TEAM)) == (403, "team_assigned")
    assert me(site.player("Zhou", code=codes[1]))["entry"]["id"] == entered["id"]

    import_roster(site, teacher, ROSTER.replace("一班,甲", "一班,1"))
    ok(form(teacher))
    assert teams(teacher) == ["小组 1", "小组 1", "甲", None]
    assert me(lin)["entry"]["id"] == entered["id"]
    assert [each["nickname"] for each in teacher.official_run()["entries"]] == ["小组 1"]


@pytest.mark.parametrize("had_a_team", [False, True])
def test_linking_late_brings_the_entry_into_the_assigned_team(
    site, teacher, alice, bob, had_a_team
):
    entered = [each.submit(commit(10))["id"] for each in (alice, bob)]
    if had_a_team:
        start(alice, "Ants"), start(bob, "Bees")
    codes = import_roster(site, teacher)
    ok(form(teacher, by_section=True))
    ok(alice.post("/api/me/link", json={"code": codes[0]}))
    ok(teacher.put(f"/api/players/{id_of(site, 'Bob')}/student", json={"number": "2703"}))
    assert names(alice) == ["一班 甲", "二班 甲"]
    assert [me(each)["entry"]["id"] for each in (alice, bob)] == entered


def test_linking_a_second_student_to_a_player_is_refused(site, teacher):
    site.player("Lin", code=import_roster(site, teacher)[0])
    reply = teacher.put(f"/api/players/{id_of(site, 'Lin')}/student", json={"number": "2702"})
    assert refusal(reply) == (409, "already_linked")
    assert ok(teacher.get("/api/players"))[0]["student"]["number"] == "2701"


def test_a_run_from_before_the_team_was_formed_can_still_be_read(teacher, alice):
    alice.submit(commit(10))
    run = teacher.official_run()["id"]
    start(alice)
    assert [each["nickname"] for each in ok(teacher.get(f"/api/runs/{run}/report"))["entries"]] == [
        "Alice"
    ]
    assert refusal(teacher.publish(run)) == (409, "run_outdated")
