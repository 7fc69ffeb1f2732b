"""How a process that plays strategies is set up, in the sandbox and on a student's machine."""

import errno
import io
import os
import sys
from collections.abc import Callable
from typing import Any

from engine.strategy.surroundings import Surroundings

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
"""Must be in place when the interpreter starts, which then takes neither -I nor -E."""

_SYSTEM_EVENTS = frozenset(
    {
        "open", "os.chdir", "os.chmod", "os.exec", "os.fork", "os.kill", "os.link", "os.listdir",
        "os.mkdir", "os.posix_spawn", "os.remove", "os.rename", "os.rmdir", "os.scandir",
        "os.spawn", "os.startfile", "os.symlink", "os.system", "os.truncate", "os.utime",
        "socket.__new__", "subprocess.Popen",
    }
)  # fmt: skip


class _Capped(io.RawIOBase):
    def __init__(self, sink: Callable[[bytes], object], room: int) -> None:
        self.sink = sink
        self.room = room

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        if self.room > 0:
            kept = bytes(data[: self.room])
            self.room -= len(kept)
            self.sink(kept)
        return len(data)

    def close(self) -> None:
        """Stay open: a strategy that wraps `sys.stdout.buffer` would close it for the next map."""


def capture_prints(sink: Callable[[bytes], object], limit: int) -> None:
    """Send what is printed to `sink`, up to one byte past `limit`, which shows that it was cut."""
    stream: Any = _Capped(sink, limit + 1)
    sys.stdout = sys.stderr = io.TextIOWrapper(
        stream, "utf-8", "backslashreplace", newline="\n", write_through=True
    )


def printed(data: bytes, limit: int) -> tuple[str, bool]:
    """Captured bytes as text that can be stored, and whether some were cut."""
    return data[:limit].decode(errors="replace").replace("\0", "\ufffd"), len(data) > limit


def imitate_sandbox() -> None:
    """Refuse files, sockets and programs during games, as the sandbox's kernel does.

    For a process without a sandbox. It catches honest mistakes only, and cannot be undone.
    """

    def refuse(event: str, arguments: tuple[Any, ...]) -> None:
        if Surroundings.sealed and event in _SYSTEM_EVENTS:
            paths = [each for each in arguments[:1] if isinstance(each, str)]
            raise PermissionError(errno.EPERM, os.strerror(errno.EPERM), *paths)

    sys.addaudithook(refuse)
