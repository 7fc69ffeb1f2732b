from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.course import id_of, import_roster, logged
from tests.people import commit, ok, refusal
from tests.rosters import ROWS, enrol, player_id, send_roster, students


def claim(site, nickname, code=None):
    return site.person().post("/api/players", json={"nickname": nickname, "code": code})


def link(player, code):
    return player.post("/api/me/link", json={"code": code})


def placed(teacher):
    return sorted(entry["nickname"] for entry in teacher.official_run(maps=1)["entries"])


def test_a_class_code_admits_however_it_is_typed_until_it_is_replaced(site, alice, teacher):
    code = ok(teacher.put("/api/admission", json={"admission": "class_code"}))["class_code"]
    assert refusal(claim(site, "Bob")) == (403, "code_needed")
    ok(claim(site, "Bob", code.lower().replace("-", " ")))
    new = ok(teacher.post("/api/admission/class-code"))["class_code"]
    assert refusal(claim(site, "Cy", code)) == (401, "wrong_code")
    ok(claim(site, "Cy", new))
    assert alice.upload(commit(5)).status_code == 202


def test_wrong_codes_are_throttled_and_a_right_one_still_passes(site, teacher):
    codes = enrol(teacher)
    statuses = [claim(site, "Eve", f"WRONG{number}").status_code for number in range(31)]
    assert statuses == [401] * 30 + [429]
    ok(claim(site, "Bob", codes["007"]))


def test_a_roster_is_needed_before_it_can_be_the_rule(teacher):
    assert refusal(teacher.put("/api/admission", json={"admission": "roster"})) == (
        409,
        "no_roster",
    )


def test_a_preview_stores_nothing(site, teacher):
    assert len(ok(send_roster(teacher, preview=True))["added"]) == 3
    assert (students(teacher), logged(teacher)) == ({}, [])
    ok(claim(site, "Anyone"))


def test_a_join_code_makes_one_player_even_when_typed_at_once(site, teacher):
    code = enrol(teacher)["007"]
    with ThreadPoolExecutor(4) as pool:
        replies = list(pool.map(lambda number: claim(site, f"clone {number}", code), range(4)))
    assert [refusal(each) for each in replies if each.is_error] == [(409, "code_used")] * 3
    assert len(ok(teacher.get("/api/players"))) == 1


def test_a_taken_nickname_does_not_use_up_the_code(site, alice, teacher):
    code = enrol(teacher)["007"]
    assert refusal(claim(site, "alice", code)) == (409, "nickname_taken")
    ok(claim(site, "Other", code))


def test_a_code_that_went_astray_can_be_replaced(site, teacher):
    old = enrol(teacher)["007"]
    renew = f"/api/roster/{students(teacher)['007']['id']}/join-code"
    new = ok(teacher.post(renew))["join_code"]
    assert refusal(claim(site, "Eve", old)) == (401, "wrong_code")
    ok(claim(site, "Bob", new))
    assert refusal(teacher.post(renew)) == (409, "student_linked")


def test_after_practice_only_linked_players_take_official_places(alice, bob, teacher):
    alice.submit(commit(5))
    bob.submit(commit(6))
    codes = enrol(teacher)
    ok(link(alice, codes["007"]))
    ok(link(alice, codes["007"]))
    assert refusal(link(alice, codes["A12"])) == (409, "already_linked")
    assert refusal(link(bob, codes["007"])) == (409, "code_used")
    assert placed(teacher) == ["Alice"]
    ok(teacher.put("/api/admission", json={"admission": "open"}))
    assert placed(teacher) == ["Alice", "Bob"]


def test_the_teacher_mends_a_link_to_the_wrong_player(alice, bob, teacher):
    old = enrol(teacher)["007"]
    ok(link(bob, old))
    wrong, right = (f"/api/players/{player_id(teacher, name)}/student" for name in ("Bob", "Alice"))
    assert refusal(teacher.put(right, json={"number": "007"})) == (409, "student_linked")
    ok(teacher.delete(wrong))
    assert refusal(link(bob, old)) == (401, "wrong_code")
    ok(link(alice, students(teacher)["007"]["join_code"]))
    ok(teacher.delete(right))
    ok(teacher.put(right, json={"number": "A12"}))
    linked = {number: each["player_id"] for number, each in students(teacher).items()}
    assert linked == {"007": None, "A12": player_id(teacher, "Alice"), "202301011234": None}


def test_importing_again_adds_drops_and_loses_nothing(site, teacher):
    codes = enrol(teacher)
    upload = site.player("Leaver", code=codes["007"]).submit(commit(5))
    later = [["学号", "姓名"], ["202301011234", "欧阳娜"], ["B1", "王五"]]
    changes = ok(send_roster(teacher, later))
    assert [each["number"] for each in changes["added"]] == ["B1"]
    assert [each["number"] for each in changes["dropped"]] == ["007", "A12"]
    assert [each["after"] for each in changes["changed"]] == [
        {"number": "202301011234", "name": "欧阳娜", "columns": {"班级": "二班"}, "section": "二班"}
    ]
    assert refusal(claim(site, "Late", codes["A12"])) == (403, "not_on_roster")
    assert placed(teacher) == []
    assert teacher.verdict(upload["id"])["status"] == "accepted"

    assert len(ok(send_roster(teacher))["returned"]) == 2
    assert placed(teacher) == ["Leaver"]
    assert enrol(teacher).items() >= codes.items()


def test_zeros_that_excel_stripped_make_no_new_student(teacher):
    enrol(teacher)
    changes = ok(send_roster(teacher, [ROWS[0], ["7", *ROWS[1][1:]], *ROWS[2:]]))
    assert {kind: rows for kind, rows in changes.items() if rows} == {"unchanged": 3}


def test_a_student_whose_number_was_mended_keeps_their_player(site, teacher):
    player = site.player("Zoë", code=enrol(teacher)["A12"])
    player.submit(commit(5))
    ok(link(player, enrol(teacher, [ROWS[0], ["A21", *ROWS[3][1:]]])["A21"]))
    assert placed(teacher) == ["Zoë"]


@pytest.mark.parametrize(
    ("data", "refused"),
    [(b"1,2", (422, "no_header")), (bytes(3_000_000), (413, "too_large"))],
    ids=["unclear", "large"],
)
def test_a_refused_file_leaves_the_roster_as_it_was(teacher, data, refused):
    enrol(teacher)
    before = students(teacher)
    assert refusal(send_roster(teacher, data)) == refused
    assert students(teacher) == before


def test_real_names_and_numbers_reach_no_route_of_a_student(site, teacher):
    codes = enrol(teacher)
    player = site.player("Nana", code=codes["202301011234"])
    upload, run = player.submit(commit(5)), teacher.start_run(maps=1)
    teacher.run_result(run)
    ok(teacher.publish(run))
    pages = ["/", "/account", "/contests", "/submissions/{id}", "/teacher", "/teacher/log"]
    pages += [f"/teacher/{page}" for page in ("players", "players/{id}", "roster", "roster/codes")]
    for top in ("/contests/main", "/teacher/contests/main"):
        pages += [top + page for page in ("", "/submissions", "/results", "/reveal", "/settings")]
    api = [path for path, verbs in site.app.openapi()["paths"].items() if "get" in verbs]
    seen = ""
    for path in pages + [path for path in api if not path.endswith("/events")]:
        for id_ in {upload["id"], run, player_id(teacher, "Nana")}:
            seen += player.get(path.replace("{slug}", "main").replace("{id}", str(id_))).text
    assert "Nana" in seen
    assert [word for word in ("欧阳", "202301011234", "二班", codes["007"]) if word in seen] == []


def test_a_join_whose_reply_was_lost_can_be_sent_again(site, teacher, outsider):
    code = import_roster(site, teacher)[0]
    claim = {"nickname": "Lin", "code": code, "attempt": "a" * 32}
    lost = ok(outsider.post("/api/players", json=claim))
    for other in ({"attempt": "b" * 32}, {"attempt": None}):
        assert refusal(outsider.post("/api/players", json=claim | other)) == (409, "code_used")
    again = ok(outsider.post("/api/players", json=claim | {"nickname": "Second thoughts"}))
    assert ok(site.person(again["token"]).get("/api/me"))["nickname"] == "Lin"
    assert site.person(lost["token"]).get("/api/me").status_code == 401
    ok(teacher.post(f"/api/players/{id_of(site, 'Lin')}/reset"))
    assert refusal(outsider.post("/api/players", json=claim)) == (409, "code_used")


def test_the_next_person_at_that_computer_gets_their_own_player(outsider):
    for nickname in ("Lin", "Zhou", "Lin"):
        claim = {"nickname": nickname, "attempt": "a" * 32}
        assert ok(outsider.post("/api/players", json=claim))["nickname"] == nickname


def test_a_code_of_the_other_kind_is_recognised(site, alice, teacher, outsider):
    code = import_roster(site, teacher)[0]
    reply = outsider.post("/api/devices", json={"recovery_code": code})
    assert refusal(reply) == (409, "nickname_needed")
    reply = outsider.post("/api/players", json={"nickname": "Al", "code": alice.recovery_code})
    assert refusal(reply) == (409, "recovery_code")


def test_a_slip_links_a_signed_in_player_even_where_anyone_may_join(teacher, alice):
    def offered():
        return "/api/me/link" in alice.get("/join").text

    assert not offered()
    code = enrol(teacher)["A12"]
    ok(teacher.put("/api/admission", json={"admission": "open"}))
    assert offered()
    ok(link(alice, code))
    assert not offered()
    enrol(teacher, ROWS[:2])
    assert offered()
    assert "no longer on the class" in alice.get("/join").text
