"""The server's end of one connection to the broker: orders go out, and reports come in."""

import time
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from app.workers.broker import PLAY, REPORTS, STOP, queue_of
from app.workers.messages import REPORT, Order, Report
from engine.games import make_game
from engine.work import Limits, Work

if TYPE_CHECKING:
    from celery import Celery


class Link:
    def __init__(
        self, celery: "Celery", connection: Any, hear: Callable[[Report | None], None]
    ) -> None:
        """`hear` is given each report, or None for one that cannot be read."""
        from kombu import Exchange, Queue

        def read(message: Any) -> None:
            report = None
            with suppress(Exception):
                report = REPORT.validate_python(message.decode())
            hear(report)

        connection.ensure_connection(max_retries=0)
        self._celery, self._connection = celery, connection
        self._producer = connection.Producer()
        self._declared: set[str] = set()
        self.heard_at = time.monotonic()
        reports = Queue(f"{REPORTS}.server", Exchange(REPORTS, "fanout"), auto_delete=True)
        connection.Consumer(reports, on_message=read, accept=["json"], no_ack=True).consume()

    def listen(self) -> None:
        """Hear one report, if it comes within a moment."""
        with suppress(TimeoutError):
            self._connection.drain_events(timeout=0.1)
            self.heard_at = time.monotonic()

    def play(self, worker: str, ticket: str, work: Work) -> None:
        self._send(worker, PLAY, ticket, Order.of(work).model_dump(mode="json"))

    def stop(self, worker: str, ticket: str) -> None:
        self._send(worker, STOP, ticket)

    def test(self, worker: str) -> None:
        """Replace a worker's unread orders with a trivial game, whose ticket is its name."""
        self._connection.default_channel.queue_purge(queue_of(worker).name)
        self.play(worker, worker, Work("def decide(state): pass", make_game(), ("1",), Limits()))

    def _send(self, worker: str, task: str, *arguments: object) -> None:
        queue = queue_of(worker)
        if worker not in self._declared:  # Celery would declare it again for every order.
            queue.declare(channel=self._connection.default_channel)
            self._declared.add(worker)
        # No summary of the arguments: workers would log it, seeds and all.
        self._celery.send_task(
            task, arguments, queue=queue.name, declare=[], argsrepr="()", producer=self._producer
        )
