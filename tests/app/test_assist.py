from datetime import timedelta

from sqlmodel import update

from app.clock import now
from app.store.tables import TeacherSession
from tests.course import id_of, import_roster, log_of
from tests.people import ok, refusal


def test_the_log_says_who_did_each_thing(site, teacher, alice, bob):
    codes, assistant = import_roster(site, teacher), site.assistant("Wen")
    ok(assistant.put(f"/api/players/{id_of(site, 'Alice')}/student", json={"number": "2701"}))
    ok(bob.post("/api/me/link", json={"code": codes[1]}))
    site.player("Xu", code=codes[2])
    ok(teacher.post(f"/api/players/{id_of(site, 'Bob')}/reset"))
    assert log_of(teacher)[:5] == [
        ("teacher", "player_reset"),
        ("student", "student_joined"),
        ("student", "player_linked"),
        ("Wen", "player_linked"),
        ("teacher", "assistant_added"),
    ]


def test_revoking_ends_the_token_and_its_browsers(site, teacher, outsider):
    made = ok(teacher.post("/api/assistants", json={"name": " Wen "}))
    assert refusal(teacher.post("/api/assistants", json={"name": "Wen"})) == (409, "name_taken")
    ok(outsider.post("/api/teacher/session", json={"token": made["token"]}))
    people = outsider, site.person(made["token"])
    for each in people:
        ok(each.get("/api/players"))
        assert refusal(each.post("/api/backup")) == (403, "not_for_assistants")
    ok(teacher.delete(f"/api/assistants/{made['id']}"))
    ok(teacher.post("/api/assistants", json={"name": "Wen"}))
    assert [each.get("/api/players").status_code for each in people] == [401, 401]


def test_an_expired_sign_in_says_so_on_the_page_that_was_asked_for(site, outsider):
    ok(outsider.post("/api/teacher/session", json={"token": site.classroom.teacher.value}))
    with site.db.write() as session:
        session.exec(update(TeacherSession).values(expires_at=now() - timedelta(seconds=1)))
    for path in ("/teacher", "/teacher/players?q=a"):
        text = outsider.get(path, headers={"accept-language": "en"}).text
        assert "Your sign-in has expired" in text
        assert 'data-api="POST /api/teacher/session"' in text
