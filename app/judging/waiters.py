"""Lets a request sleep until a judge's thread has done what it waits for."""

import asyncio
from collections.abc import Callable, Hashable
from contextlib import suppress


class Waiters:
    def __init__(self) -> None:
        self.closed = False
        self._waiting: dict[Hashable, set[asyncio.Event]] = {}
        """Only the event loop touches it."""
        self._loop: asyncio.AbstractEventLoop | None = None

    def notify(self, topic: Hashable) -> None:
        if self._loop:
            with suppress(RuntimeError):  # The loop has closed, so nobody waits.
                self._loop.call_soon_threadsafe(self._wake, topic)

    def _wake(self, topic: Hashable) -> None:
        for notified in self._waiting.get(topic, ()):
            notified.set()

    def close(self) -> None:
        """Answer every waiting request now, so that the server can stop."""
        self.closed = True
        for topic in self._waiting:
            self._wake(topic)

    async def wait(self, topic: Hashable, seconds: float, ended: Callable[[], bool]) -> None:
        """Return once the topic is notified or has `ended` already, or after `seconds`."""
        self._loop = asyncio.get_running_loop()
        if seconds <= 0 or self.closed or ended():
            return
        self._waiting.setdefault(topic, set()).add(notified := asyncio.Event())
        try:
            with suppress(TimeoutError):
                await asyncio.wait_for(notified.wait(), seconds)
        finally:
            self._waiting[topic].remove(notified)
            if not self._waiting[topic]:
                del self._waiting[topic]
