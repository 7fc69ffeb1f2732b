"""Uploads that have arrived, and are not in the database yet."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime

from fastapi import Depends, Request

from app.clock import now


@contextmanager
def arrival(request: Request) -> Iterator[datetime]:
    """The time of receipt. The block, which runs on the event loop, stores the upload."""
    arriving: set[asyncio.Event] = request.app.state.arriving
    arriving.add(stored := asyncio.Event())
    try:
        yield now()
    finally:
        arriving.remove(stored)
        stored.set()


async def _wait_for_arrivals(request: Request) -> None:
    for stored in list(request.app.state.arriving):
        await stored.wait()


AFTER_ARRIVALS = [Depends(_wait_for_arrivals)]
"""For the `dependencies` of a route that must find every earlier upload in the database."""
