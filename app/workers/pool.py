"""Keeps the workers supplied, and takes back the batches that make no progress.

Redis may lose any message, so each batch has a lease of ours, which only news of its being
played renews. A result counts only while its lease is out, and so at most once.
"""

import threading
import time
import uuid
from collections import Counter
from dataclasses import dataclass

from app.judging.faults import RETRY_SECONDS
from app.judging.pools import Worker
from app.judging.queue import LEVELS, JobQueue, Lane, Priority, Task
from app.workers.broker import differences_from_ours, make_celery, versions
from app.workers.link import Link
from app.workers.messages import Faulted, Heartbeat, Played, Report
from engine.game import Game
from engine.one_file.fault import GameFault, game_fault
from engine.one_file.files import hash_in
from engine.text import N_
from engine.work import Work
from sandbox.judge import JudgeFault

_NO_WORKER = N_(
    "No worker has this game's file. Start one with nodefarm worker --game FILE.py, and then try "
    "the held work again on the Judges page."
)


def _having(game: Game, workers: list[Worker]) -> list[Worker]:
    return [each for each in workers if not game.is_added or hash_in(game.name) in each.games]


@dataclass
class Lease:
    task: Task
    work: Work
    worker: str
    renewed_at: float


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
        return sum(each.judges for each in self._usable())

    def remote(self) -> list[Worker]:
        return list(self.workers.values())

    def _usable(self) -> list[Worker]:
        return [each for each in self.remote() if not (each.differences or each.stalled)]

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
                    self._link = link = Link(self._celery, connection, self._hear)
                    reported = False
                    # Long silence may be a connection that broke without notice.
                    while not (self._stopping.is_set() or self._is_old(link.heard_at)):
                        self._send()
                        link.listen()
                        self._expire()
            except Exception as error:
                if not reported:  # Once for an outage, not once a second.
                    self._queue.faults.record("the broker", error)
                reported = True
                for ticket, lease in list(self._leases.items()):
                    if lease.task.seconds < 1:  # Probably lost, and quicker to repeat than await.
                        self._release(ticket)
                self._expire()
                self._stopping.wait(RETRY_SECONDS)

    def _send(self) -> None:
        """A batch goes only to a free judge, so none waits in a worker behind another."""
        while True:
            held = Counter(lease.worker for lease in self._leases.values())
            free = [each for each in self._usable() if held[each.name] < each.judges * len(LEVELS)]
            if not (free and (task := self._queue.take(Lane((Priority.RUN,), self.judges)))):
                return
            leases = self._leases.values()
            alike = Counter(lease.worker for lease in leases if lease.task.level == task.level)
            try:
                ticket, work = uuid.uuid4().hex, task.job.work(task.batch)
                if able := _having(work.game, free):
                    worker = min(able, key=lambda it: (alike[it.name] / it.judges, held[it.name]))
                    self._link.play(worker.name, ticket, work)
            except Exception:
                self._queue.release(task)
                raise
            if able:
                self._leases[ticket] = Lease(task, work, worker.name, time.monotonic())
            elif _having(work.game, self._usable()):
                self._queue.release(task)
                return
            else:
                self._queue.fail(task, game_fault(work.game.name, None, _NO_WORKER))

    def _hear(self, report: Report | None) -> None:
        if report is None:
            self._queue.faults.record("a worker", JudgeFault("Its report cannot be read."))
        elif isinstance(report, Heartbeat):
            self._renew(report)
        elif lease := self._leases.pop(report.ticket, None):
            self._settle(lease, report)
        elif isinstance(report, Played) and (tested := self.workers.get(report.ticket)):
            tested.stalled = False

    def _renew(self, beat: Heartbeat) -> None:
        name, differences = beat.worker, differences_from_ours(beat.versions)
        if differences and name not in self.workers:
            problem = JudgeFault(f"It has {differences} and the server {versions()}.")
            self._queue.faults.record(f"worker {name}", problem)
        if stalled := name in self.workers and self.workers[name].stalled:
            self._link.test(name)
        self.workers[name] = Worker(
            name, beat.judges, differences, time.monotonic(), stalled, tuple(beat.games)
        )
        for ticket, seconds in beat.playing.items():
            if (lease := self._leases.get(ticket)) and self._queue.may_go_on(lease.task, seconds):
                lease.renewed_at = time.monotonic()
            elif ticket != name:
                self._release(ticket)
                self._link.stop(name, ticket)

    def _settle(self, lease: Lease, report: Played | Faulted) -> None:
        try:
            if isinstance(report, Faulted) and report.of_game:
                values = {"worker": lease.worker, "problem": report.problem}
                template = N_("On the worker %(worker)s: %(problem)s")
                raise game_fault(lease.work.game.name, None, template, **values)
            if isinstance(report, Faulted):
                raise JudgeFault(report.problem)
            played = report.scored(lease.work)
        except GameFault as fault:
            self._queue.fail(lease.task, fault)
        except Exception as error:
            self._stall(lease.worker)  # Or a broken worker would use up every batch's attempts.
            self._queue.fail(lease.task, error)
        else:
            self._queue.finish(lease.task, played)

    def _expire(self) -> None:
        for name in [name for name, each in self.workers.items() if self._is_old(each.seen_at)]:
            del self.workers[name]
            self._queue.faults.record(f"worker {name}", JudgeFault("It has gone silent."))
        for ticket, lease in list(self._leases.items()):
            if lease.worker not in self.workers or self._is_old(lease.renewed_at):
                self._stall(lease.worker)
                self._release(ticket)

    def _stall(self, name: str) -> None:
        if (worker := self.workers.get(name)) and not worker.stalled:
            worker.stalled = True
            self._queue.faults.record(f"worker {name}", JudgeFault("It left a batch unplayed."))

    def _release(self, ticket: str) -> None:
        if lease := self._leases.pop(ticket, None):
            self._queue.release(lease.task)

    def _is_old(self, moment: float) -> bool:
        return moment < time.monotonic() - self._lease_seconds
