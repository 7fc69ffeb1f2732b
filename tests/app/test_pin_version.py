from datetime import timedelta

from app.clock import now
from app.contests.contest import find_contest
from app.store.tables import Entry, Submission
from tests.people import commit, ok, refusal


def graded(player):
    return ok(player.get("/api/contests/main/me"))["entry"]


def set_terms(site, verdict, **terms):
    with site.db.write() as session:
        player_id = session.get_one(Submission, verdict["id"]).player_id
        contest_id = find_contest(session, "main").id
        session.merge(Entry(contest_id=contest_id, player_id=player_id, **terms))


def test_a_pin_outlasts_later_uploads_and_the_verdict_warns(alice):
    first = alice.submit(commit(40))
    ok(alice.post(f"/api/submissions/{first['id']}/pin"))
    second = alice.submit(commit(3))
    assert (graded(alice)["sha256"], graded(alice)["pinned"]) == (first["sha256"], True)
    assert round(alice.board()["entries"][0]["mean_share"], 9) == round(first["mean_share"], 9)
    warning = "Version 1 is pinned, so the newer version 2 will not be graded."
    assert warning in alice.get(f"/submissions/{second['id']}").text

    ok(alice.delete("/api/contests/main/pin"))
    assert (graded(alice)["version"], graded(alice)["pinned"]) == (2, False)
    assert warning not in alice.get(f"/submissions/{second['id']}").text


def test_only_ones_own_accepted_version_can_be_pinned(alice, bob, teacher):
    def pin(person, verdict):
        return refusal(person.post(f"/api/submissions/{verdict['id']}/pin"))

    assert pin(alice, alice.submit("def decide(state): pass")) == (409, "cannot_pin")
    assert pin(alice, alice.submit(commit(4), route="trials")) == (409, "cannot_pin")
    accepted = alice.submit(commit(4))
    assert pin(bob, accepted) == (404, "no_submission")
    assert pin(teacher, accepted) == (401, "not_signed_in")


def test_pinning_closes_with_the_players_own_deadline(site, alice):
    first, _ = alice.submit(commit(4)), alice.submit(commit(5))
    site.edit_contest(deadline=now() - timedelta(seconds=1))
    assert refusal(alice.post(f"/api/submissions/{first['id']}/pin")) == (403, "too_late")
    assert refusal(alice.delete("/api/contests/main/pin")) == (403, "too_late")
    assert "/pin" not in alice.get("/contests/main/submissions").text

    set_terms(site, first, extension=now() + timedelta(hours=1))
    assert "Your extension" in alice.get("/").text
    ok(alice.post(f"/api/submissions/{first['id']}/pin"))
    assert graded(alice)["version"] == 1


def test_an_excluded_player_alone_reads_the_reason_and_no_pin_undoes_it(site, alice, bob):
    verdict = alice.submit(commit(4))
    set_terms(site, verdict, exclusion="Copied <b>it</b>")
    ok(alice.post(f"/api/submissions/{verdict['id']}/pin"))
    assert graded(alice) is None
    assert "Copied &lt;b&gt;it" in alice.get("/").text
    assert "Copied" not in bob.get("/").text
