"""Keeps what many people ask for until the database changes."""

import hashlib
import threading
import time
from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Generic, TypeVar

from fastapi import Request, Response
from starlette.concurrency import run_in_threadpool

from app.store.database import Database

T = TypeVar("T")


@dataclass(frozen=True)
class _Kept(Generic[T]):
    version: int
    made_at: float
    value: T


class UntilChanged(Generic[T]):
    """Nobody is served a value from before they asked, and those who wait share one rebuild."""

    def __init__(self, db: Database, size: int = 64, seconds: float = float("inf")) -> None:
        self._db = db
        self._size = size
        self._seconds = seconds
        self._kept: dict[Hashable, _Kept[T]] = {}
        self._building = threading.Lock()

    def peek(self, key: Hashable, version: int) -> T | None:
        kept = self._kept.get(key)
        if kept and kept.version >= version and time.monotonic() - kept.made_at < self._seconds:
            return kept.value
        return None

    def get(self, key: Hashable, build: Callable[[], T], version: int | None = None) -> T:
        asked_at = self._db.version if version is None else version
        if (value := self.peek(key, asked_at)) is not None:
            return value
        with self._building:
            if (value := self.peek(key, asked_at)) is not None:
                return value
            kept = _Kept(self._db.version, time.monotonic(), build())
            self._kept.pop(key, None)
            self._kept[key] = kept
            if len(self._kept) > self._size:
                del self._kept[next(iter(self._kept))]
            return kept.value


@dataclass(frozen=True)
class _Reply:
    body: bytes
    headers: dict[str, str]


class ReplyCache:
    """Whole replies, with an ETag. They also expire, since a page changes as a deadline passes."""

    def __init__(self, db: Database) -> None:
        self._db = db
        self._replies = UntilChanged[_Reply](db, size=1024, seconds=2)

    async def serve(
        self, request: Request, key: Hashable, build: Callable[[], Response]
    ) -> Response:
        """`key` must hold everything that the reply depends on, besides the database."""
        version = self._db.version
        reply = self._replies.peek(key, version) or await run_in_threadpool(
            self._replies.get, key, lambda: _tagged(build()), version
        )
        # A proxy that compresses marks the tag as weak, so look for it rather than compare.
        if reply.headers["etag"] in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=reply.headers)
        return Response(reply.body, headers=reply.headers)


def _tagged(response: Response) -> _Reply:
    body = bytes(response.body)
    headers = {name: value for name, value in response.headers.items() if name != "content-length"}
    etag = f'"{hashlib.sha256(body).hexdigest()[:24]}"'
    return _Reply(body, headers | {"etag": etag, "cache-control": "private, no-cache"})
