"""What a strategy finds around it: the same imports, luck and stack wherever it is played.

None of this is a defence. It makes a student's own machine refuse what the sandbox refuses, with
the same words. It cannot be undone, so it is for a process that does nothing else.
"""

import errno
import io
import os
import sys
from collections.abc import Callable
from contextvars import ContextVar
from typing import Any, NoReturn

from engine.strategy.libraries import Unavailable

ENVIRONMENT = {
    "PYTHONHASHSEED": "0",
    "PYTHONUTF8": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "OMP_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "VECLIB_MAXIMUM_THREADS": "1",
}
"""Must be in place when the interpreter starts, which then takes neither -I nor -E."""

RECURSION_LIMIT = 1000
_OUR_FRAMES = 20

_SYSTEM_EVENTS = frozenset(
    {
        "open", "os.chdir", "os.chmod", "os.exec", "os.fork", "os.kill", "os.link", "os.listdir",
        "os.mkdir", "os.posix_spawn", "os.remove", "os.rename", "os.rmdir", "os.scandir",
        "os.spawn", "os.startfile", "os.symlink", "os.system", "os.truncate", "os.utime",
        "socket.__new__", "subprocess.Popen",
    }
)  # fmt: skip

SWALLOWED: ContextVar[list[BaseException]] = ContextVar("swallowed")
"""Refusals that compiled code ignored during a game. Its answers are wrong after one."""


def seal(on_missing: Callable[[], None]) -> None:
    """Load nothing more. `on_missing` hears of a module that was not preloaded."""

    class Refuser:
        def find_spec(self, name: str, *_: object) -> NoReturn:
            on_missing()
            raise Unavailable(name)

    def note_refusal(unraisable: Any) -> None:
        if isinstance(unraisable.exc_value, PermissionError | Unavailable):
            SWALLOWED.get([]).append(unraisable.exc_value)

    sys.meta_path = [Refuser()]
    sys.unraisablehook = note_refusal
    sys.stdin = io.StringIO()
    sys.setrecursionlimit(RECURSION_LIMIT + _OUR_FRAMES)


def imitate_sandbox() -> None:
    """Refuse files, sockets, threads and programs, as the sandbox's kernel does.

    For a process without a sandbox. It catches honest mistakes only.
    """

    def refuse(*arguments: object, **_: object) -> NoReturn:
        paths = [os.fspath(each) for each in arguments[:1] if isinstance(each, str | os.PathLike)]
        raise PermissionError(errno.EPERM, os.strerror(errno.EPERM), *paths)

    def audit(event: str, arguments: tuple[Any, ...]) -> None:
        if event in _SYSTEM_EVENTS:
            refuse(*arguments)
        if event.startswith("_thread.start_"):
            raise RuntimeError("can't start new thread")

    vars(os).update(stat=refuse, lstat=refuse, pipe=refuse)  # These raise no audit event.
    sys.addaudithook(audit)
