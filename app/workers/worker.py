"""`nodefarm worker`: plays batches from the broker in the sandbox. It has no database."""

import logging
import os
import socket
import threading
from collections.abc import Callable, Mapping, Sequence
from queue import LifoQueue
from types import MappingProxyType
from typing import Any

from celery import Celery, signals
from kombu import Exchange

from app.workers.broker import PLAY, REPORTS, STOP, queue_of, versions
from app.workers.messages import Faulted, Heartbeat, Order, Played, Report
from engine.games import ADDED
from engine.one_file.fault import GameFault
from engine.one_file.files import GameText, hash_in
from engine.strategy.libraries import TIERS
from sandbox.host import ON_SERVER
from sandbox.judge import Judge, JudgeFault, Stopped
from sandbox.launchers import WarmParents
from sandbox.memory import children_that_fit
from sandbox.selftest import self_test
from sandbox.setup import SLOW_SECONDS, Setup

HEARTBEAT_SECONDS = 0.25

log = logging.getLogger("nodefarm")


def play_order(
    judge: Judge,
    ticket: str,
    message: dict[str, Any],
    may_go_on: Callable[[float], bool],
    files: Mapping[str, GameText] = MappingProxyType({}),
) -> Played | Faulted | None:
    """A batch that was stopped has no report. `files` are by hash: an order never brings a game."""
    try:
        order = Order.model_validate(message)
        if order.versions != versions():
            raise JudgeFault(f"The worker has {versions()}, and the server {order.versions}.")
        if (text := files.get(hash_in(order.game))) and order.game not in ADDED:
            ON_SERVER.add(order.game, text.source, text.description)
        work = order.work()
        return Played.of(ticket, work.game, judge.play(work, may_go_on))
    except Stopped:
        return None
    except GameFault as fault:
        return Faulted(ticket=ticket, problem=str(fault), of_game=True)
    except JudgeFault as fault:
        return Faulted(ticket=ticket, problem=str(fault))
    except Exception as error:
        return Faulted(ticket=ticket, problem=type(error).__name__)  # Its text may quote a seed.


class Judges:
    """A worker's judges, which Celery's threads borrow, and what they tell the server."""

    def __init__(
        self,
        celery: Celery,
        name: str,
        count: int,
        parents: WarmParents,
        games: Sequence[GameText] = (),
    ) -> None:
        self.files = {hash_in(text.name): text for text in games}
        self.celery, self.name, self.count = celery, name, count
        # As on the server, slow batches have judges of their own, which start when first needed.
        slots = count * (len(SLOW_SECONDS) + 1)
        self.all = [Judge(parents, background=True) for _ in range(slots)]
        self.stopping = threading.Event()
        self._idle: LifoQueue[Judge] = LifoQueue()
        for judge in self.all:
            self._idle.put(judge)
        self._lock = threading.Lock()
        self._wanted: set[str] = set()
        self._playing: dict[str, float] = {}
        self._unreachable = False

    def play(self, ticket: str, message: dict[str, Any]) -> None:
        so_far = 0.0

        def may_go_on(seconds: float) -> bool:
            nonlocal so_far
            if seconds != so_far:  # A referee that cannot start its child repeats itself.
                with self._lock:
                    self._playing[ticket] = so_far = seconds
            return ticket in self._wanted and not self.stopping.is_set()

        self._wanted.add(ticket)
        judge = self._idle.get()
        try:
            report = play_order(judge, ticket, message, may_go_on, self.files)
        finally:
            self._idle.put(judge)
            self.stop(ticket)
            with self._lock:
                self._playing.pop(ticket, None)
        if report:
            self._send(report)

    def stop(self, ticket: str) -> None:
        self._wanted.discard(ticket)

    def keep_beating(self) -> None:
        while not self.stopping.is_set():
            with self._lock:
                playing, self._playing = self._playing, {}
            self._send(
                Heartbeat(
                    worker=self.name,
                    judges=self.count,
                    versions=versions(),
                    games=list(self.files),
                    playing=playing,
                )
            )
            self.stopping.wait(HEARTBEAT_SECONDS)

    def _send(self, report: Report) -> None:
        """A report that is lost costs only time: the server sends the batch again."""
        exchange, body = Exchange(REPORTS, "fanout"), report.model_dump(mode="json")
        try:
            with self.celery.producer_pool.acquire(block=True) as producer:
                producer.publish(body, exchange=exchange, declare=[exchange])
        except Exception as error:
            if not self._unreachable:  # Once for an outage.
                log.warning("The broker did not take a report: %s", error)
            self._unreachable = True
        else:
            self._unreachable = False


def run_worker(celery: Celery, most_judges: int, games: Sequence[GameText] = ()) -> None:
    small, large = children_that_fit()
    parents = WarmParents(Setup(large_children=large))
    name = f"{os.getpid()}@{socket.gethostname()}"
    judges = Judges(celery, name, min(most_judges, small), parents, games)
    try:
        with Judge(parents) as tested:
            self_test(tested)
        parents.warm(len(TIERS) - 1)
        _serve(celery, judges)
    finally:
        judges.stopping.set()
        for judge in judges.all:
            judge.close()
        parents.close()


def _serve(celery: Celery, judges: Judges) -> None:
    @celery.task(name=PLAY)
    def play(ticket: str, message: dict[str, Any]) -> None:
        judges.play(ticket, message)

    @celery.task(name=STOP)
    def stop(ticket: str) -> None:
        judges.stop(ticket)

    def on_ready(**_: object) -> None:
        threading.Thread(target=judges.keep_beating, daemon=True).start()
        ready = f"Worker {judges.name} is ready. Judges: {judges.count}. Versions: {versions()}"
        print(ready, flush=True)

    def on_shutdown(**_: object) -> None:
        judges.stopping.set()  # Or Celery would wait for a batch that hangs.

    signals.worker_ready.connect(on_ready)
    signals.worker_shutting_down.connect(on_shutdown)
    queue = queue_of(judges.name)
    celery.conf.update(task_queues=[queue], task_default_queue=queue.name)
    celery.Worker(
        hostname=judges.name,
        pool_cls="threads",  # A judge is a process already.
        concurrency=2 * len(judges.all),  # An order to stop needs a thread while all are busy.
        loglevel="WARNING",
        quiet=True,
        redirect_stdouts=False,
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
    ).start()
