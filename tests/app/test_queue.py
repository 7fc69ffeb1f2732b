"""Whose turn it is. No judge is needed to tell."""

import threading
from collections import deque

import pytest

from app.judging.faults import Faults
from app.judging.queue import Job, JobQueue, Lane, Priority
from engine.results import BatchResult

UPLOADS = Lane((Priority.UPLOAD,), judges=1)
BACKGROUND = Lane((Priority.RUN, Priority.PRACTICE), judges=2)


@pytest.fixture
def queue():
    return JobQueue(Faults(threading.Event()))


def job(subject, priority=Priority.UPLOAD, owner=None, batches=1):
    return Job(subject, priority, owner or subject, deque(range(batches)), None, lambda *_: None)


def served(queue, lane):
    order = []
    while task := queue.take(lane):
        order.append(task.job.subject)
        queue.finish(task, BatchResult(()))
    return " ".join(order)


def test_players_take_turns(queue):
    queue.add(*(job(name, owner=name[0]) for name in ("a1", "a2", "a3", "b1", "b2", "c1")))
    assert served(queue, UPLOADS) == "a1 b1 c1 a2 b2 a3"


def test_entries_take_turns_and_practice_comes_last(queue):
    queue.add(job("p", Priority.PRACTICE), *(job(name, Priority.RUN, batches=2) for name in "ab"))
    assert served(queue, BACKGROUND) == "a b a b p"


def test_a_slow_upload_makes_way_and_is_stopped_only_if_the_slow_judges_are_busy(queue):
    queue.add(job("slow"), job("also slow"), job("quick"))
    first = queue.take(UPLOADS)
    assert queue.may_go_on(first, 0.05) and queue.take(UPLOADS) is None
    assert queue.may_go_on(first, 0.2)
    second = queue.take(UPLOADS)
    assert not queue.may_go_on(second, 0.2)
    queue.release(second)
    assert served(queue, UPLOADS) == "quick"
    assert queue.may_go_on(first, 2)
    assert served(queue, UPLOADS) == "also slow"


def test_a_hanging_entry_holds_one_slow_judge_until_the_others_are_done(queue):
    queue.add(*(job(name, Priority.RUN, batches=3) for name in ("hangs", "a", "b")))
    assert queue.may_go_on(queue.take(BACKGROUND), 5)
    assert served(queue, BACKGROUND) == "a b a b a b hangs hangs"


def test_an_official_batch_is_never_stopped_for_being_slow_but_practice_is(queue):
    queue.add(job("p", Priority.PRACTICE))
    practice = queue.take(BACKGROUND)
    queue.add(*(job(name, Priority.RUN) for name in "abc"))
    assert not queue.may_go_on(practice, 0.05)
    queue.release(practice)
    assert all(queue.may_go_on(queue.take(BACKGROUND), 5) for _ in range(3))


def test_more_hanging_entries_than_judges_still_leave_one_for_a_slow_entry(queue):
    lane = Lane((Priority.RUN,), judges=1)
    queue.add(*(job(name, Priority.RUN, batches=2) for name in ("hangs", "so does this", "slow")))
    for seconds in (60, 60):
        assert queue.may_go_on(queue.take(lane), seconds)
    for _ in range(2):
        task = queue.take(lane)
        assert task.job.subject == "slow"
        queue.finish(task, BatchResult((), seconds=1.5))


def test_slow_practice_gives_way_to_a_quick_run_and_is_not_taken_up_meanwhile(queue):
    queue.add(job("practice", Priority.PRACTICE))
    slow = queue.take(BACKGROUND)
    assert queue.may_go_on(slow, 2)
    queue.add(job("run", Priority.RUN, batches=3))
    assert not queue.may_go_on(slow, 2.1)
    queue.release(slow)
    taken = iter(lambda: queue.take(BACKGROUND), None)
    assert [task.job.subject for task in taken] == ["run", "run"]
