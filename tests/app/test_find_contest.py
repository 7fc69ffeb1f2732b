"""Work goes to the contest that was meant."""

import pytest
from bs4 import BeautifulSoup

from app.web.markdown import render_markdown
from tests.course import add_contest, edit, id_of, in_hours
from tests.people import commit, ok, refusal


def page(person, path="/"):
    return BeautifulSoup(person.get(path).text, "html.parser")


def front(person):
    """The contests that the API and the front page lead to, which must agree."""
    slugs = [each["slug"] for each in ok(person.get("/api/contests?front=true"))]
    board = page(person).select_one("#board")
    if board:
        assert [board["data-contest"]] == slugs
    return slugs


def test_an_unused_main_steps_aside_and_its_routes_keep_working(teacher, alice):
    assert front(alice) == ["main"]
    add_contest(teacher, "week-3")
    assert front(alice) == ["week-3"]
    assert "/contests/main" not in alice.get("/contests").text
    assert page(alice, "/contests/main").select_one("#unused")
    for path in ("", "/editor"):
        assert page(alice, f"/contests/main{path}").select_one("#submit[disabled]")
        assert page(alice, f"/contests/week-3{path}").select_one("#submit:not([disabled])")
    assert alice.submit(commit(40))["contest"] == "main"
    assert front(alice) == ["main", "week-3"]
    assert not page(alice).select_one("#board")


def test_the_teachers_mark_decides_only_between_open_contests(teacher, alice):
    add_contest(teacher, "week-1", is_current=True)
    add_contest(teacher, "week-2")
    add_contest(teacher, "week-3", opens_at=in_hours(5))
    assert front(alice) == ["week-1"]
    ok(edit(teacher, "week-2", is_current=True))
    assert front(alice) == ["week-2"]
    assert not ok(alice.get("/api/contests/week-1"))["is_current"]
    ok(edit(teacher, "week-2", deadline=in_hours(-1)))
    assert front(alice) == ["week-1"]


def test_an_extension_keeps_a_contest_open_for_its_student_alone(site, teacher, alice, bob):
    add_contest(teacher, "week-1", deadline=in_hours(-1))
    add_contest(teacher, "week-2")
    route = f"/api/contests/week-1/entries/{id_of(site, 'Alice')}/extension"
    ok(teacher.put(route, json={"until": in_hours(2)}))
    assert (front(alice), front(bob)) == (["week-1", "week-2"], ["week-2"])
    assert page(alice, "/contests/week-2/rules").select_one('#notices a[href="/contests/week-1"]')
    assert not page(bob, "/contests/week-2/rules").select_one("#notices a")


def test_an_archived_main_leaves_no_dead_front_page(teacher, alice):
    alice.submit(commit(40))
    add_contest(teacher, "week-3")
    ok(edit(teacher, archived=True))
    assert front(alice) == ["week-3"]


def test_an_unopened_contest_shows_students_its_title_and_time_alone(site, teacher, alice):
    settings = {"title": "Later", "instructions": "the twist", "game": "bandit"}
    add_contest(teacher, "week-3", opens_at=in_hours(5), **settings)
    ok(teacher.post("/api/contests/week-3/announcements", json={"text": "the twist"}))
    routes = {route.path for route in site.routes() if "GET" in route.methods}
    paths = [each.replace("{slug}", "week-3") for each in routes if "contests/{slug}" in each]
    assert len(paths) > 20
    for path in (*paths, "/", "/contests", "/api/contests"):
        reply = alice.get(path.replace("{name}", "ucb"))
        assert not {"twist", "bandit", "ucb"} & set(reply.text.lower().replace('"', " ").split())
        if path.startswith("/contests/") or path == "/":
            assert page(alice, path).select_one("#unopened h1").text == "Later"
    assert set(ok(alice.get("/api/contests/week-3"))) == {"slug", "title", "time_zone", "opens_at"}
    assert refusal(alice.upload(commit(3), "week-3", route="trials")) == (403, "not_open")
    assert refusal(alice.post("/api/contests/week-3/play", json={})) == (403, "not_open")


@pytest.mark.parametrize("role", ["teacher", "assistant"])
def test_staff_see_and_try_a_contest_before_it_opens_and_take_no_place(site, teacher, role):
    add_contest(teacher, "week-3", opens_at=in_hours(5), instructions="the twist")
    staff = getattr(site, role)()
    assert "the twist" in staff.get("/contests/week-3").text
    verdict = staff.submit(commit(40), contest="week-3", route="trials")
    assert verdict["status"] == "accepted"
    assert staff.get(f"/submissions/{verdict['id']}").status_code == 200
    assert ok(teacher.get("/api/players")) == ok(teacher.get("/api/contests/week-3/entries")) == []
    assert staff.upload(commit(40), "week-3").status_code == 401


def test_a_copy_has_the_same_rules_and_a_new_secret(teacher):
    settings = {"instructions": "Read this.", "parameters": {"rounds": 50}, "upload_quota": 5}
    original = add_contest(teacher, "week-1", deadline=in_hours(1), **settings)
    copy = ok(teacher.post("/api/contests", json={"slug": "week-2", "copy_of": "week-1"}))
    assert {name for name in copy if copy[name] != original[name]} == {
        "slug",
        "deadline",
        "commitment",
    }


def test_a_contest_can_be_deleted_until_it_has_uploads(teacher, alice):
    for slug in ("week-1", "week-2"):
        add_contest(teacher, slug, team_size=2)
        alice.submit(commit(3), contest=slug, route="trials")
        ok(alice.post(f"/api/contests/{slug}/team", json={"name": "Ants"}))
        ok(teacher.post(f"/api/contests/{slug}/announcements", json={"text": "Hello"}))
    teacher.official_run("week-1")
    alice.submit(commit(3), contest="week-2")
    ok(teacher.delete("/api/contests/week-1"))
    assert refusal(teacher.delete("/api/contests/week-2")) == (409, "has_uploads")
    assert refusal(teacher.delete("/api/contests/main")) == (409, "main_stays")
    assert [each["slug"] for each in ok(alice.get("/api/contests"))] == ["main", "week-2"]
    assert ok(alice.get("/api/contests/week-2/me"))["team"]["name"] == "Ants"


def test_markdown_is_rendered_and_raw_html_stays_text(teacher, alice):
    text = "**Read** <script>alert(1)</script> [this](javascript:alert(1))"
    ok(edit(teacher, instructions=text))
    for _ in range(2):
        ok(teacher.post("/api/contests/main/announcements", json={"text": text}))
    found = page(alice).select(".markdown")
    assert len(found) == 2
    for each in found:
        assert [tag.name for tag in each.find_all()] == ["p", "strong"]
        assert "<script>" in each.text


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("**注意：**请提交", "<strong>注意：</strong>请提交"),
        ("请看**“规则”**一页", "请看<strong>“规则”</strong>一页"),
        (
            "用**`best`**即可，*（可选）*K",
            "用<strong><code>best</code></strong>即可，<em>（可选）</em>K",
        ),
        ("**甲：**一，**乙：**二\n三", "<strong>甲：</strong>一，<strong>乙：</strong>二<br>\n三"),
        ("轮数 * 产出 * 2，`**甲：**乙`", "轮数 * 产出 * 2，<code>**甲：**乙</code>"),
        ("学号_姓名_班级 **a:**b", "学号_姓名_班级 **a:**b"),
    ],
)
def test_emphasis_works_beside_chinese_punctuation(text, html):
    assert render_markdown(text) == f"<p>{html}</p>\n"
