import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup

from app.actions import SENTENCES
from tests.course import logged
from tests.people import commit, ok, refusal
from tests.process import nodefarm
from tests.rosters import ROWS, enrol, player_id


def names(person):
    return [entry["nickname"] for entry in person.board()["entries"]]


def listed(teacher, path):
    page = BeautifulSoup(teacher.get(path).text, "html.parser")
    return [row.td.get_text(" ", strip=True) for row in page.select("tbody tr")]


def test_the_teacher_sees_who_has_submitted(site, bob, teacher):
    codes = enrol(teacher, [*ROWS, ["B1", "王五"]])
    entered = site.player("Entered", code=codes["007"])
    entry = entered.submit(commit(5))
    entered.submit("broken")
    site.player("Refused", code=codes["A12"]).submit("broken")
    site.player("Trying", code=codes["B1"]).submit(commit(5), route="trials")
    bob.submit(commit(5))
    rows = ok(teacher.get("/api/contests/main/entries"))
    assert [(row["status"], row["person"]["official"]) for row in rows] == [
        ("nothing", True),
        ("entered", True),
        ("refused", True),
        ("not_joined", True),
        ("entered", False),
    ]
    assert rows[1]["upload"]["id"] == entry["id"]
    missing = listed(teacher, "/teacher/contests/main?show=missing")
    assert missing == ["王五 B1", "Zoë O'Neil A12 一班", "欧阳娜娜 202301011234 二班"]


def test_a_long_list_has_pages_and_a_search(teacher):
    enrol(teacher, [ROWS[0], *([str(number), f"学生{number}"] for number in range(1, 251))])
    assert listed(teacher, "/teacher/roster?page=3") == [str(n) for n in range(201, 251)]
    assert listed(teacher, "/teacher/roster?q=学生２５&page=9") == ["25", "250"]


def test_a_nickname_can_be_hidden_or_renamed(alice, bob, teacher):
    alice.submit(commit(5))
    id_ = player_id(teacher, "Alice")
    ok(teacher.patch(f"/api/players/{id_}", json={"hidden": True}))
    assert names(bob) == [f"#{id_}"]
    assert "Alice" not in bob.get("/").text
    taken = teacher.patch(f"/api/players/{id_}", json={"nickname": "BOB"})
    assert refusal(taken) == (409, "nickname_taken")
    ok(teacher.patch(f"/api/players/{id_}", json={"nickname": "Ann", "hidden": False}))
    assert names(bob) == ["Ann"]
    assert logged(teacher) == [
        f"Hid the nickname of Alice (#{id_}).",
        f"Renamed Alice (#{id_}) to Ann.",
        f"Showed the nickname of Ann (#{id_}) again.",
    ]


@pytest.mark.parametrize("text", ["张三", "<b>x</b>", "=1+1", "../x", "%(a)s {{7}}"])
def test_nicknames_and_names_stay_text_on_the_teachers_pages(site, teacher, text):
    site.player(text, code=enrol(teacher, [ROWS[0], ["1", text], ["2", text]])["1"])
    id_ = player_id(teacher, text)
    ok(teacher.put(f"/api/contests/main/entries/{id_}/exclusion", json={"reason": text}))
    for path in ("players", f"players/{id_}", "roster", "roster/codes", "contests/main", "log"):
        page = BeautifulSoup(teacher.get(f"/teacher/{path}").text, "html.parser")
        assert text in page.main.get_text()
        assert not page.main.find("b")


def test_a_reset_shuts_out_the_lost_device_and_keeps_the_uploads(site, alice, bob, teacher):
    upload = alice.submit(commit(5))
    code = ok(teacher.post(f"/api/players/{player_id(teacher, 'Alice')}/reset"))["recovery_code"]
    assert refusal(alice.upload(commit(6))) == (401, "not_signed_in")
    new = site.person()
    assert new.post("/api/devices", json={"recovery_code": alice.recovery_code}).status_code == 401
    ok(new.post("/api/devices", json={"recovery_code": code}))
    assert new.verdict(upload["id"])["status"] == "accepted"
    ok(bob.upload(commit(6)))
    assert code not in teacher.get("/api/log").text


def test_an_exclusion_needs_a_reason_and_can_be_lifted(alice, bob, teacher):
    alice.submit(commit(5))
    bob.submit(commit(5))
    path = f"/api/contests/main/entries/{player_id(teacher, 'Bob')}/exclusion"
    assert refusal(teacher.put(path, json={"reason": " "})) == (422, "no_reason")
    ok(teacher.put(path, json={"reason": "copied"}))
    assert logged(teacher)[-1].endswith(": copied")
    bob.submit(commit(6))
    assert names(alice) == ["Alice"]
    assert [entry["nickname"] for entry in teacher.official_run(maps=1)["entries"]] == ["Alice"]
    ok(teacher.delete(path))
    assert sorted(names(alice)) == ["Alice", "Bob"]


def test_rotating_the_token_keeps_only_the_browser_that_asked(site, teacher):
    here, elsewhere = site.person(), site.person()
    for browser in (here, elsewhere):
        ok(browser.post("/api/teacher/session", json={"token": site.classroom.teacher.value}))
    new = site.person(ok(here.post("/api/teacher/token"))["token"])
    statuses = [each.get("/api/log").status_code for each in (here, new, elsewhere, teacher)]
    assert statuses == [200, 200, 401, 401]


def test_the_command_rotates_a_running_servers_token(site, teacher):
    shown = nodefarm("token", "--rotate", "--data", site.db.path.parent, teacher_token="")
    assert teacher.get("/api/log").status_code == 401
    assert logged(site.person(shown.stdout.strip())) == ["Replaced the teacher's token."]


def test_a_token_from_the_environment_is_not_rotated(tmp_path):
    refused = nodefarm("token", "--rotate", "--data", tmp_path)
    assert (refused.returncode, refused.stdout) == (2, "")
    assert "NODEFARM_TEACHER_TOKEN" in refused.stderr


def test_every_action_that_is_recorded_has_its_sentence():
    sources = (Path(__file__).parents[2] / "app").rglob("*.py")
    call = re.compile(r'(?:record|_log)\(\s*session,\s*"(\w+)"')
    kinds = {kind for path in sources for kind in call.findall(path.read_text())}
    assert "roster_imported" in kinds
    assert kinds <= SENTENCES.keys()
