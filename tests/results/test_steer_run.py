import threading

import pytest

from tests.machine import eventually
from tests.people import commit, ok, refusal
from tests.results.teaching import CONTEST


@pytest.fixture
def watched(site, monkeypatch):
    """The sources that judges play on the seeds `run-…`. The last block waits for `gate`."""
    played, gate = [], threading.Event()
    for judge in site.classroom.judging.run_pool.all:

        def play(work, may_go_on, real=judge.play):
            if work.seeds[0].startswith("run-"):
                played.append(work.source)
                if len(work.seeds) < 20:
                    gate.wait(30)
            return real(work, may_go_on)

        monkeypatch.setattr(judge, "play", play)
    yield played, gate
    gate.set()


def test_a_run_is_estimated_watched_cancelled_resumed_and_reused(alice, bob, teacher, watched):
    played, gate = watched
    seeds = [f"run-{number}" for number in range(21)]

    def estimate():
        return ok(teacher.post(f"{CONTEST}/runs/estimate", json={"seeds": seeds}))

    alice.submit(commit(7))
    before = estimate()
    assert (before["entries"], before["blocks"], before["reused_blocks"]) == (1, 14, 0)
    id_ = teacher.start_run(seeds=seeds)
    eventually(lambda: teacher.run_result(id_, wait=0)["progress"] > 0.1)
    assert [row["nickname"] for row in teacher.run_result(id_, wait=0)["slowest"]] == ["Alice"]
    ok(teacher.post(f"/api/runs/{id_}/cancel"))
    assert teacher.run_result(id_)["status"] == "cancelled"
    assert refusal(teacher.publish(id_)) == (409, "run_not_done")
    assert 0 < estimate()["seconds"] < before["seconds"]

    gate.set()
    bob.submit(commit(9))
    ok(teacher.post(f"/api/runs/{id_}/resume"))
    assert [row["nickname"] for row in teacher.run_result(id_)["entries"]] == ["Alice"]
    assert refusal(teacher.post(f"/api/runs/{id_}/cancel")) == (409, "run_done")

    played.clear()
    assert len(teacher.official_run(seeds=seeds)["entries"]) == 2
    assert played == [commit(9)] * 2


def test_a_run_that_waits_on_a_held_upload_offers_to_retry(site, alice, teacher, monkeypatch):
    for judge in site.classroom.judging.upload_pool.all:
        monkeypatch.setattr(judge, "play", lambda *_: 1 / 0)
    ok(alice.upload(commit(7)))
    id_ = teacher.start_run(seeds=["1"])
    eventually(lambda: teacher.run_result(id_, wait=0)["uploads_held"] == 1)
    assert "POST /api/teacher/retry" in teacher.get(f"/teacher/runs/{id_}").text
    ok(teacher.post(f"/api/runs/{id_}/cancel"))
    ok(teacher.post(f"/api/runs/{id_}/resume"))
    assert teacher.run_result(id_, wait=0)["status"] == "queued"
    monkeypatch.undo()
    ok(teacher.post("/api/teacher/retry"))
    assert len(teacher.run_result(id_)["entries"]) == 1
