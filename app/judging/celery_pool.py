"""Keeps the workers supplied, and takes back the batches of those that vanish.

Redis would redeliver a lost batch only after an hour, so each has a lease of ours, which its
worker's heartbeats renew. A result counts only while its lease is out, and so at most once.
"""

import threading
import time
import uuid
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from app.judging.faults import RETRY_SECONDS
from app.judging.queue import JobQueue, Lane, Priority, Task
from app.workers.broker import BATCHES_PER_JUDGE, PLAY, REPORTS, make_celery, versions
from app.workers.messages import REPORT, Faulted, Heartbeat, Order, Played
from engine.work import Work
from sandbox.judge import JudgeFault

MOST_IN_FLIGHT = 2000
LANE = Lane((Priority.RUN,), MOST_IN_FLIGHT)


@dataclass
class Lease:
    task: Task
    work: Work
    renewed_at: float


@dataclass(frozen=True)
class Worker:
    name: str
    judges: int
    differences: dict[str, str]
    """Its versions where they are not the server's. With any, it gets no work."""
    seen_at: float


class CeleryPool:
    def __init__(self, queue: JobQueue, url: str, lease_seconds: float) -> None:
        self.workers: dict[str, Worker] = {}
        self._queue = queue
        self._celery = make_celery(url)
        self._lease_seconds = lease_seconds
        self._leases: dict[str, Lease] = {}
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, daemon=True)

    @property
    def judges(self) -> int:
        return sum(each.judges for each in list(self.workers.values()) if not each.differences)

    def start(self) -> None:
        self._thread.start()

    def tend(self) -> None:
        """Its own thread does."""

    def is_working(self) -> bool:
        return self._thread.is_alive()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join()

    def _run(self) -> None:
        reported = False
        while not self._stopping.is_set():
            try:
                with self._celery.connection_for_read() as connection:
                    connection.ensure_connection(max_retries=0)
                    reported = False
                    self._feed(connection)
            except Exception as error:
                if not reported:  # Once for an outage, not once a second.
                    self._queue.faults.record("the broker", error)
                reported = True
                self._expire()
                self._stopping.wait(RETRY_SECONDS)

    def _feed(self, connection: Any) -> None:
        from kombu import Exchange, Queue

        reports = Queue(f"{REPORTS}.server", Exchange(REPORTS, "fanout"), auto_delete=True)
        with connection.Consumer(reports, on_message=self._hear, accept=["json"], no_ack=True):
            producer = connection.Producer()
            while not self._stopping.is_set():
                self._send(producer)
                with suppress(TimeoutError):
                    connection.drain_events(timeout=0.1)
                self._expire()

    def _send(self, producer: Any) -> None:
        while len(self._leases) < min(BATCHES_PER_JUDGE * self.judges, MOST_IN_FLIGHT):
            if not (task := self._queue.take(LANE)):
                return
            try:
                ticket, work = uuid.uuid4().hex, task.job.work(task.batch)
                message = Order.of(work).model_dump(mode="json")
                # No summary of the arguments: workers would log it, seeds and all.
                self._celery.send_task(
                    PLAY, [message], task_id=ticket, argsrepr="()", producer=producer
                )
            except Exception:
                self._queue.release(task)
                raise
            self._leases[ticket] = Lease(task, work, time.monotonic())

    def _hear(self, message: Any) -> None:
        try:
            report = REPORT.validate_python(message.decode())
        except Exception:
            self._queue.faults.record("a worker", JudgeFault("Its report cannot be read."))
            return
        if isinstance(report, Heartbeat):
            self._renew(report)
        elif lease := self._leases.pop(report.ticket, None):
            self._settle(lease, report)

    def _renew(self, beat: Heartbeat) -> None:
        theirs = {name: beat.versions.get(name, "?") for name in versions()}
        differences = {name: each for name, each in theirs.items() if each != versions()[name]}
        if differences and beat.worker not in self.workers:
            problem = JudgeFault(f"It has {differences} and the server {versions()}.")
            self._queue.faults.record(f"worker {beat.worker}", problem)
        self.workers[beat.worker] = Worker(beat.worker, beat.judges, differences, time.monotonic())
        for ticket in self._leases.keys() & beat.tickets:
            self._leases[ticket].renewed_at = time.monotonic()

    def _settle(self, lease: Lease, report: Played | Faulted) -> None:
        try:
            if isinstance(report, Faulted):
                raise JudgeFault(report.problem)
            played = report.scored(lease.work)
        except Exception as error:
            self._queue.fail(lease.task, error)
        else:
            self._queue.finish(lease.task, played)

    def _expire(self) -> None:
        too_old = time.monotonic() - self._lease_seconds
        for name in [name for name, each in self.workers.items() if each.seen_at < too_old]:
            del self.workers[name]
            self._queue.faults.record(f"worker {name}", JudgeFault("It has gone silent."))
        for ticket in [
            ticket for ticket, each in self._leases.items() if each.renewed_at < too_old
        ]:
            self._queue.release(self._leases.pop(ticket).task)
