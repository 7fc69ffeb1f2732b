import re

import pytest

from app.contests.contest import find_contest
from app.contests.entries import entry_ids
from engine.seeds import derive_seeds
from tests.people import commit, ok, refusal
from tests.results.teaching import CONTEST, audit_lines, exclude, published, result, shares

pytestmark = pytest.mark.usefixtures("entered")


def start(teacher, contest="main", **body):
    return teacher.post(f"/api/contests/{contest}/runs", json=body)


def test_a_correction_keeps_the_maps_and_is_a_numbered_revision(teacher, outsider):
    assert refusal(start(teacher, correction=True)) == (409, "never_published")
    exclusion = exclude(teacher, "Alice")
    first = published(teacher, seeds=["a", "b"])
    ok(teacher.delete(exclusion))
    second = published(teacher, correction=True, reason="<b>Appeal upheld</b>")
    assert shares(second)["Bob"] == shares(first)["Bob"]
    public = result(outsider)
    assert (public["seeds"], set(shares(public))) == (["a", "b"], {"Alice", "Bob"})
    latest = public["revisions"][0]
    assert (latest["number"], latest["on_other_maps"]) == (2, False)
    assert "&lt;b&gt;Appeal upheld" in outsider.get("/contests/main/results").text
    comparison = ok(teacher.get(f"/api/runs/{second['id']}/comparison"))
    assert (comparison["against"], comparison["same_maps"]) == (first["id"], True)
    assert (comparison["changes"][0]["nickname"], comparison["changes"][0]["entry"]) == (
        "Alice",
        "added",
    )


def test_a_revision_on_other_maps_says_so(teacher, outsider):
    published(teacher)
    ok(teacher.publish(teacher.official_run(seeds=["a"])["id"]))
    page = outsider.get("/contests/main/results").text
    assert "On other maps than the revision before" in page
    assert "No reason was given." in page


def test_reopening_commits_to_a_new_secret(bob, teacher, outsider):
    assert refusal(teacher.post(f"{CONTEST}/reopen")) == (409, "not_closed")
    published(teacher)
    ok(teacher.put(f"{CONTEST}/sources", json={"open": True}))
    old = result(outsider)
    promised = ok(teacher.post(f"{CONTEST}/reopen"))["commitment"]
    assert old["commitment"] != promised == ok(outsider.get(CONTEST))["commitment"]
    assert result(outsider) == old
    bob.submit(commit(40))
    published(teacher)
    new = result(outsider)
    assert (new["commitment"], new["committed"]) == (promised, True)
    assert set(new["seeds"]).isdisjoint(old["seeds"])
    assert not audit_lines(outsider.get(f"{CONTEST}/audit"))[0]["has_sources"]


def test_a_correction_after_reopening_has_the_entries_of_its_time(site, alice, bob, teacher):
    older = bob.submit(commit(40))["id"]
    bob.submit(commit(2))
    first = published(teacher)
    ok(teacher.post(f"{CONTEST}/reopen"))
    alice.submit(commit(2))
    ok(bob.post(f"/api/submissions/{older}/pin"))  # Chosen with the seeds in hand.
    site.player("Carol").submit(commit(40))
    assert shares(published(teacher, correction=True)) == shares(first)
    assert ok(teacher.publish(first["id"])) == {"revision": 3}
    assert alice.upload(commit(40)).status_code == 202


def test_an_appeal_after_reopening_survives_a_pin_on_a_newer_file(entered, alice, teacher):
    exclusion = exclude(teacher, "Alice")
    published(teacher)
    ok(teacher.post(f"{CONTEST}/reopen"))
    ok(teacher.delete(exclusion))
    ok(alice.post(f"/api/submissions/{alice.submit(commit(2))['id']}/pin"))
    published(teacher, correction=True)
    graded = {row["nickname"]: row["source_hash"] for row in result(alice)["entries"]}
    assert graded == {"Alice": entered[0]["sha256"], "Bob": entered[1]["sha256"]}


def test_revealed_seeds_never_judge_a_later_file(site, bob, teacher, outsider):
    ok(teacher.post("/api/contests", json={"slug": "second"}))
    published(teacher, maps=2)
    public = result(outsider)
    published(teacher, seeds=["listed"])
    ok(teacher.post(f"{CONTEST}/withdraw"))
    ok(teacher.post(f"{CONTEST}/reopen"))
    beyond_the_run = derive_seeds(public["secret"], 9000)[-1]
    for contest in ("main", "second"):
        bob.submit(commit(40), contest=contest)
        for seed in (public["seeds"][0], beyond_the_run, "listed"):
            reply = start(teacher, contest, seeds=["fresh", seed])
            assert refusal(reply) == (409, "seeds_revealed")
            assert "from: Bob." in reply.json()["message"]
    published(teacher, "second", seeds=["fresh"])


def test_hidden_seeds_that_another_contest_listed_count_as_revealed(site, bob, teacher):
    run = teacher.official_run()
    seed = audit_lines(teacher.get(f"/api/runs/{run['id']}/audit"))[0]["seeds"][1]
    ok(teacher.post("/api/contests", json={"slug": "second"}))
    published(teacher, "second", seeds=[seed])
    ok(start(teacher))  # Every file so far came before the reveal.
    bob.submit(commit(40))
    assert refusal(start(teacher)) == (409, "seeds_revealed")
    assert start(teacher, maps=1).status_code == 202


def test_a_correction_changes_only_what_the_teacher_changed(site, entered, bob, teacher):
    exclusion = exclude(teacher, "Alice")
    run = teacher.official_run()
    bob.submit(commit(40))
    site.player("Carol").submit(commit(40))
    ok(teacher.publish(run["id"]))
    ok(teacher.delete(exclusion))
    correction = teacher.official_run(correction=True)
    assert shares(correction).keys() == {"Alice", "Bob"}
    assert shares(correction)["Bob"] == shares(run)["Bob"]
    card = teacher.get(f"/teacher/runs/{correction['id']}").text.partition('id="changes"')[2]
    assert re.findall("<bdi>(.*)</bdi>", card.partition("</ul>")[0]) == ["Alice"]
    for _ in range(2):
        with site.db.read() as session:
            standing = session.exec(entry_ids(find_contest(session, "main").id)).all()
        assert sorted(standing) == [each["id"] for each in entered]
        ok(teacher.publish(correction["id"]))


def test_a_run_with_other_files_cannot_replace_the_published_one(bob, teacher):
    first = teacher.official_run()
    bob.submit(commit(40))
    second = teacher.official_run()
    ok(teacher.publish(first["id"]))
    assert refusal(teacher.publish(second["id"])) == (409, "run_outdated")


def test_sources_are_opened_for_one_revision(teacher, outsider):
    published(teacher)
    for is_withdrawn in (False, True):
        ok(teacher.put(f"{CONTEST}/sources", json={"open": True}))
        if is_withdrawn:
            ok(teacher.post(f"{CONTEST}/withdraw"))
        published(teacher, correction=True)
        assert not audit_lines(outsider.get(f"{CONTEST}/audit"))[0]["has_sources"]


@pytest.mark.parametrize("reason", ["  ", "\u3000\n", "\u200b"])
def test_a_reason_that_says_nothing_is_refused(teacher, reason):
    assert (
        teacher.publish(teacher.official_run()["id"], reason=reason).json()["code"] == "no_reason"
    )


def test_a_run_on_public_maps_says_so_to_everyone(teacher, outsider):
    body = {"seed_text": "50020-50021"}
    assert ok(teacher.post(f"{CONTEST}/runs/estimate", json=body))["public_seeds"] == 1
    run = published(teacher, **body)
    assert run["public_seeds"] == 1
    assert "unfit for grading" in teacher.get(f"/teacher/runs/{run['id']}").text
    assert "unfit for grading" in outsider.get("/contests/main/results").text
