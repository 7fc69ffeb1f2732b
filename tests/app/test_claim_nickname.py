import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from app.people.nicknames import read_nickname
from tests.people import commit, ok, refusal


def claim(person, nickname):
    return person.post("/api/players", json={"nickname": nickname})


def test_the_device_gets_a_private_cookie_that_can_upload(outsider):
    response = claim(outsider, "张三")
    assert response.status_code == 201
    assert "HttpOnly" in response.headers["set-cookie"]
    assert "SameSite=lax" in response.headers["set-cookie"]
    assert outsider.submit(commit(5))["status"] == "accepted"


def test_tokens_and_recovery_codes_are_stored_hashed(site, alice):
    # In another process: closing these files in the server's would drop SQLite's locks on them.
    stored = subprocess.check_output(["cat", *site.db.path.parent.glob("nodefarm.db*")])
    assert b"Alice" in stored
    assert alice.token.encode() not in stored
    assert alice.recovery_code.encode() not in stored


@pytest.mark.parametrize("nickname", ["Alice", "alice", "Ａlice", "  ALICE "])
def test_the_same_name_written_otherwise_is_taken(alice, outsider, nickname):
    assert refusal(claim(outsider, nickname)) == (409, "nickname_taken")


@pytest.mark.parametrize(
    "nickname", ["Ali\u200bce", "", "   ", "a\nb", "\u202eecila", "\u3164", "\u2800", "x" * 33]
)
def test_invisible_or_overlong_names_are_refused(outsider, nickname):
    assert refusal(claim(outsider, nickname)) == (422, "bad_nickname")


@pytest.mark.parametrize(
    "nickname", ["commit-40", "Commit-7", "Oracle", "predictor", "#3", "老师", "rotation", "Bayes"]
)
def test_house_names_are_reserved(outsider, nickname):
    assert refusal(claim(outsider, nickname)) == (409, "nickname_reserved")


def test_of_simultaneous_claims_exactly_one_wins(site):
    people = [site.person() for _ in range(8)]
    with ThreadPoolExecutor(8) as pool:
        statuses = pool.map(lambda person: claim(person, "same").status_code, people)
    assert sorted(statuses) == [201] + [409] * 7


def test_a_nickname_stays_text_on_the_board(site, outsider):
    site.player("<b>x</b>").submit(commit(5))
    page = BeautifulSoup(outsider.get("/").text, "html.parser")
    assert page.find(string="<b>x</b>")
    assert not page.find("b", string="x")
    assert (
        ok(outsider.get("/api/contests/main/leaderboard"))["entries"][0]["nickname"] == "<b>x</b>"
    )


@pytest.mark.parametrize("nickname", ["阿依·买买提", "小禾❤️", "👩‍💻", "🏳️‍🌈", "1️⃣", "\U0001fa77"])
def test_dotted_names_and_emoji_are_kept_as_typed(outsider, nickname):
    assert claim(outsider, nickname).status_code == 201
    assert read_nickname(nickname)[0] == nickname


def test_an_emoji_without_its_colour_is_the_same_name(site, outsider):
    site.player("小禾❤️")
    assert refusal(claim(outsider, "小禾❤")) == (409, "nickname_taken")


@pytest.mark.parametrize(
    ("nickname", "words"),
    [("Ali\u200bce", "U+200B ZERO WIDTH SPACE, which is character 4"), ("❤️a\u200db", "U+200D")],
)
def test_a_refusal_names_the_character(outsider, nickname, words):
    assert words in claim(outsider, nickname).text


@pytest.mark.parametrize(
    "nickname", ["Оracle", "OracIe", "adrnin", "commit-4O", "#l2", "老师\ufe0f"]
)
def test_a_reserved_name_cannot_be_imitated(outsider, nickname):
    assert refusal(claim(outsider, nickname)) == (409, "nickname_reserved")


@pytest.mark.parametrize("nickname", ["Аlice", "AIice", "аLICE"])
def test_a_name_that_only_looks_like_a_taken_one_is_refused(alice, outsider, nickname):
    response = claim(outsider, nickname)
    assert refusal(response) == (409, "nickname_taken")
    assert "looks too much like" in response.text
