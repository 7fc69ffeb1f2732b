from datetime import timedelta

import pytest

from app.clock import in_zone, now
from app.contests.contest import find_contest
from app.runs.fairness import changed_entries
from app.store.tables import Entry, Run
from tests.people import commit, ok, refusal
from tests.results.teaching import CONTEST, exclude, published, result, shares
from tests.rosters import enrol, player_id

pytestmark = pytest.mark.usefixtures("entered")


def assert_outdated_for(teacher, run, names):
    reply = teacher.publish(run["id"])
    assert refusal(reply) == (409, "run_outdated")
    assert f": {names}. Run it again" in reply.json()["message"]
    return published(teacher, repeat=run["id"])


def test_a_deadline_that_is_ahead_is_named(site, teacher):
    deadline = now() + timedelta(hours=1)
    site.edit_contest(deadline=deadline)
    run = teacher.official_run()
    reply = teacher.publish(run["id"])
    assert refusal(reply) == (409, "deadline_ahead")
    assert in_zone(deadline, "Asia/Shanghai") in reply.json()["message"]
    site.edit_contest(deadline=now())
    assert ok(teacher.publish(run["id"])) == {"revision": 1}


def test_an_extension_that_is_ahead_is_named_unless_its_holder_is_excluded(site, teacher):
    site.edit_contest(deadline=now())
    until, bob = now() + timedelta(days=1), player_id(teacher, "Bob")
    with site.db.write() as session:
        session.add(
            Entry(contest_id=find_contest(session, "main").id, player_id=bob, extension=until)
        )
    reply = teacher.publish(teacher.official_run()["id"])
    assert refusal(reply) == (409, "extension_ahead")
    assert f"{in_zone(until, 'Asia/Shanghai')}, for: Bob." in reply.json()["message"]
    exclude(teacher, "Bob")
    published(teacher)


def test_a_later_upload_outdates_the_run(site, bob, teacher):
    run = teacher.official_run()
    bob.submit(commit(40))
    site.player("Carol").submit(commit(2))
    site.edit_contest(deadline=now())
    again = shares(assert_outdated_for(teacher, run, "Bob, Carol"))
    assert again["Bob"] == again["Alice"] == shares(run)["Alice"]


def test_without_a_deadline_no_later_file_can_hold_up_the_result(site, entered, bob, teacher):
    bob.submit(commit(40))
    run = teacher.official_run()
    ok(bob.post(f"/api/submissions/{entered[1]['id']}/pin"))
    carol = site.player("Carol")
    carol.submit(commit(2))
    with site.db.read() as session:
        assert changed_entries(session, session.get_one(Run, run["id"])) == "Bob, Carol"
    ok(carol.upload(commit(40)))
    ok(teacher.publish(run["id"]))
    assert shares(result(carol)) == shares(run)


def test_a_repeat_is_held_to_the_commitment_that_stands(alice, teacher):
    ok(teacher.post("/api/contests", json={"slug": "second", "hidden_maps": 1}))
    rehearsal = teacher.official_run("second")
    ok(teacher.patch("/api/contests/second", json={"hidden_maps": 2}))
    alice.submit(commit(2), contest="second")
    assert not teacher.official_run("second", repeat=rehearsal["id"])["committed"]


def test_a_later_pin_outdates_the_run(site, entered, bob, teacher):
    bob.submit(commit(40))
    run = teacher.official_run()
    ok(bob.post(f"/api/submissions/{entered[1]['id']}/pin"))
    site.edit_contest(deadline=now())
    assert shares(assert_outdated_for(teacher, run, "Bob"))["Bob"] != shares(run)["Bob"]


def test_a_later_exclusion_outdates_the_run(teacher):
    run = teacher.official_run()
    exclude(teacher, "Alice")
    assert list(shares(assert_outdated_for(teacher, run, "Alice"))) == ["Bob"]


def test_a_later_roster_outdates_the_run(alice, teacher):
    run = teacher.official_run()
    ok(alice.post("/api/me/link", json={"code": enrol(teacher)["007"]}))
    assert list(shares(assert_outdated_for(teacher, run, "Bob"))) == ["Alice"]


def test_a_refused_upload_or_the_same_file_again_outdates_nothing(site, alice, bob, teacher):
    run = teacher.official_run()
    assert alice.submit("def decide(state): 1 / 0")["status"] == "rejected"
    bob.submit(commit(2))
    site.edit_contest(deadline=now())
    ok(teacher.publish(run["id"]))


def test_an_upload_that_is_still_being_judged_stops_publishing(site, bob, teacher, monkeypatch):
    run = teacher.official_run()
    monkeypatch.setattr(site.classroom.judging.uploads, "add", lambda *_: None)
    ok(bob.upload(commit(40)))
    site.edit_contest(deadline=now())
    assert refusal(teacher.publish(run["id"])) == (409, "uploads_waiting")


def test_a_withdrawn_run_can_be_published_again_and_uploads_stay_closed(bob, teacher):
    run = published(teacher)
    assert ok(teacher.publish(run["id"])) == {"revision": 1}
    ok(teacher.post(f"{CONTEST}/withdraw"))
    assert refusal(bob.upload(commit(40))) == (403, "closed")
    assert refusal(teacher.post(f"{CONTEST}/withdraw")) == (404, "not_published")
    assert ok(teacher.publish(run["id"], reason="False alarm")) == {"revision": 2}
    history = [(each["number"], each["withdrawn"]) for each in result(bob)["revisions"]]
    assert history == [(2, False), (1, True)]


def test_other_seeds_numbers_or_rules_are_labelled_as_not_committed(site, teacher, outsider):
    def label(run):
        page = teacher.get(f"/teacher/runs/{run['id']}").text
        return page.partition("Not committed: ")[2].partition("<")[0]

    run = teacher.official_run()
    assert (run["committed"], label(run)) == (True, "")
    assert label(teacher.official_run(maps=2)) == "another number of maps"
    with site.db.write() as session:
        stored = session.get_one(Run, run["id"])
        stored.promise = stored.promise | {"rules_version": 0}  # As after an upgrade.
    assert label(run) == "other rules"
    assert label(published(teacher, seed_text="1-2，秘密")) == "other seeds"
    public = result(outsider)
    assert (public["committed"], public["seeds"]) == (False, ["1", "2", "秘密"])
    assert "Not committed: other seeds" in outsider.get("/contests/main/results").text


def test_an_entrant_cannot_link_a_nickname_once_the_maps_are_known(site, alice, teacher):
    newcomer = site.player("newcomer")
    published(teacher)
    codes = enrol(teacher)
    assert refusal(alice.post("/api/me/link", json={"code": codes["007"]})) == (
        403,
        "link_too_late",
    )
    ok(newcomer.post("/api/me/link", json={"code": codes["A12"]}))
    ok(teacher.put(f"/api/players/{player_id(teacher, 'Alice')}/student", json={"number": "007"}))


def test_publishing_waits_for_every_section_s_deadline(site, teacher):
    later = now() + timedelta(hours=1)
    site.edit_contest(deadline=now(), section_deadlines={"二班": later.isoformat()})
    reply = teacher.publish(teacher.official_run()["id"])
    assert refusal(reply) == (409, "deadline_ahead")
    assert in_zone(later, "Asia/Shanghai") in reply.json()["message"]
