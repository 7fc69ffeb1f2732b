"""Lets a request sleep until a judge's thread has done what it waits for."""

import asyncio
import threading
from collections.abc import AsyncIterator, Callable, Hashable
from contextlib import asynccontextmanager, suppress


class Waiters:
    def __init__(self) -> None:
        self.closed = False
        self._lock = threading.Lock()
        self._waiting: dict[Hashable, set[Callable[[], object]]] = {}

    def notify(self, topic: Hashable) -> None:
        with self._lock:
            for wake in self._waiting.get(topic, ()):
                wake()

    def close(self) -> None:
        """Answer every waiting request now, so that the server can stop."""
        self.closed = True
        for topic in list(self._waiting):
            self.notify(topic)

    async def wait(self, topic: Hashable, seconds: float, ended: Callable[[], bool]) -> None:
        """Return once the topic is notified or has `ended` already, or after `seconds`."""
        if seconds <= 0:
            return
        async with self._listening(topic) as notified:
            if not self.closed and not ended():
                with suppress(TimeoutError):
                    await asyncio.wait_for(notified.wait(), seconds)

    @asynccontextmanager
    async def _listening(self, topic: Hashable) -> AsyncIterator[asyncio.Event]:
        loop, notified = asyncio.get_running_loop(), asyncio.Event()

        def wake() -> None:
            loop.call_soon_threadsafe(notified.set)

        with self._lock:
            self._waiting.setdefault(topic, set()).add(wake)
        try:
            yield notified
        finally:
            with self._lock:
                self._waiting[topic].remove(wake)
                if not self._waiting[topic]:
                    del self._waiting[topic]
