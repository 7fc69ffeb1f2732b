import httpx
import pytest

from tests.people import NO_CERTIFICATES, commit, ok, refusal


def recover(person, code):
    return person.post("/api/devices", json={"recovery_code": code})


def as_teacher(person, token):
    return person.post("/api/teacher/session", json={"token": token})


def test_a_recovery_code_signs_in_another_device_however_it_is_typed(alice, outsider):
    typed = " " + alice.recovery_code.lower().replace("-", " ").replace("0", "o")
    assert ok(recover(outsider, typed))["nickname"] == "Alice"
    assert outsider.submit(commit(5))["version"] == 1
    assert alice.submit(commit(6))["version"] == 2


def test_signing_out_revokes_that_device_alone(site, alice, outsider):
    token = ok(recover(outsider, alice.recovery_code))["token"]
    ok(outsider.post("/api/sign-out"))
    assert not outsider.cookies
    assert refusal(site.person(token).upload(commit(5))) == (401, "not_signed_in")
    assert alice.upload(commit(5)).status_code == 202


def test_wrong_guesses_are_throttled_without_locking_anyone_out(site, alice, outsider):
    replies = [recover(outsider, f"WRONG-{number}") for number in range(31)]
    assert [reply.status_code for reply in replies] == [401] * 30 + [429]
    assert 1 <= int(replies[-1].headers["retry-after"]) <= 60
    assert as_teacher(outsider, "wrong").status_code == 429
    assert site.person("wrong").upload(commit(5)).status_code == 429
    assert recover(outsider, alice.recovery_code).status_code == 201
    assert as_teacher(outsider, site.classroom.teacher.value).status_code == 204


def test_the_teachers_cookie_is_not_the_token_and_ends_on_sign_out(site, outsider):
    token = site.classroom.teacher.value
    assert token not in as_teacher(outsider, token).headers["set-cookie"]
    copied = site.person()
    copied.cookies = outsider.cookies
    assert refusal(copied.get("/api/runs/999999")) == (404, "no_run")
    ok(outsider.delete("/api/teacher/session"))
    assert refusal(copied.get("/api/runs/999999")) == (401, "teacher_only")


def test_a_new_token_ends_the_teachers_sessions(site, outsider):
    as_teacher(outsider, site.classroom.teacher.value)
    site.classroom.teacher.rotate()
    assert outsider.get("/api/runs/999999").status_code == 401


@pytest.mark.parametrize(
    "forged",
    [
        {"Origin": "http://elsewhere.example"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site"},
    ],
)
def test_another_site_cannot_write_with_the_cookie(site, alice, outsider, forged):
    recover(outsider, alice.recovery_code)
    outsider.headers["Origin"] = site.url
    assert outsider.upload(commit(5)).status_code == 202
    outsider.headers.update(forged)
    assert refusal(outsider.upload(commit(5))) == (403, "cross_site")


@pytest.mark.parametrize(("sender", "believed"), [("127.0.0.1", True), ("127.0.0.2", False)])
def test_forwarded_headers_are_believed_only_from_the_proxy(site, sender, believed):
    transport = httpx.HTTPTransport(local_address=sender, verify=NO_CERTIFICATES)
    with httpx.Client(base_url=site.url, transport=transport) as client:
        client.headers["X-Forwarded-Proto"] = "https"
        cookie = as_teacher(client, site.classroom.teacher.value).headers["set-cookie"]
        for number in range(31):
            client.headers["X-Forwarded-For"] = f"192.0.2.{number}"
            last = as_teacher(client, "wrong")
    assert ("Secure" in cookie, last.status_code) == (believed, 401 if believed else 429)
