"""`nodefarm worker`: plays batches from the broker in the sandbox. It has no database."""

import logging
import os
import socket
import threading
from typing import Any

from celery import Celery, signals
from celery.worker import state
from kombu import Exchange

from app.workers.broker import PLAY, REPORTS, versions
from app.workers.messages import Faulted, Heartbeat, Order, Played, Report
from sandbox.judge import Judge, JudgeFault
from sandbox.selftest import self_test

HEARTBEAT_SECONDS = 1.0

log = logging.getLogger("nodefarm")


def play_order(judge: Judge, ticket: str, message: dict[str, Any]) -> Played | Faulted:
    try:
        order = Order.model_validate(message)
        if order.versions != versions():
            raise JudgeFault(f"The worker has {versions()}, and the server {order.versions}.")
        return Played.of(ticket, judge.play(order.work()))
    except JudgeFault as fault:
        return Faulted(ticket=ticket, problem=str(fault))
    except Exception as error:
        return Faulted(ticket=ticket, problem=type(error).__name__)  # Its text may quote a seed.


def send_report(celery: Celery, report: Report) -> None:
    """A report that is lost costs only time: the server sends the batch again."""
    try:
        exchange = Exchange(REPORTS, "fanout")
        with celery.producer_pool.acquire(block=True) as producer:
            producer.publish(report.model_dump(mode="json"), exchange=exchange, declare=[exchange])
    except Exception as error:
        log.warning("The broker did not take a report: %s", error)


def run_worker(celery: Celery, judges: int) -> None:
    with Judge() as tested:
        self_test(tested)
    name = f"{os.getpid()}@{socket.gethostname()}"
    judge = Judge(background=True)  # Each of Celery's processes starts its own copy.
    stopping = threading.Event()

    @celery.task(name=PLAY, bind=True)
    def play(task: Any, message: dict[str, Any]) -> None:
        send_report(celery, play_order(judge, task.request.id, message))

    def beat() -> None:
        while not stopping.is_set():
            tickets = list(state.requests)
            alive = Heartbeat(worker=name, judges=judges, versions=versions(), tickets=tickets)
            send_report(celery, alive)
            stopping.wait(HEARTBEAT_SECONDS)

    def on_ready(**_: object) -> None:
        threading.Thread(target=beat, daemon=True).start()
        print(f"Worker {name} is ready. Judges: {judges}. Versions: {versions()}", flush=True)

    signals.worker_ready.connect(on_ready)
    try:
        celery.Worker(
            hostname=name,
            concurrency=judges,
            loglevel="WARNING",
            quiet=True,
            redirect_stdouts=False,
            without_mingle=True,
            without_gossip=True,
            without_heartbeat=True,
        ).start()
    finally:
        stopping.set()
