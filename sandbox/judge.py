"""The server's handle on one referee process. Importing it is cheap, and works on any OS."""

import os
import socket
import subprocess
import sys
import threading
from typing import Any, Self

from engine.results import BatchResult
from engine.work import Work
from sandbox.link import ALIVE, WARM_UP, Link
from sandbox.setup import JudgeFault, Setup, command, environment

__all__ = ["Judge", "JudgeFault"]


class Judge:
    """Plays one block at a time. A background judge runs at a low CPU priority."""

    def __init__(self, background: bool = False, *, _setup: Setup | None = None) -> None:
        self.background = background
        self._setup = _setup or Setup()
        self._referee: subprocess.Popen[bytes] | None = None
        self._link: Link | None = None
        self._turn = threading.RLock()
        self._launching = threading.Lock()

    @property
    def pid(self) -> int | None:
        """The referee's, while there is one."""
        referee = self._referee
        return referee.pid if referee else None

    def start(self) -> None:
        """Start the referee and warm it. Without this, `play` starts just what it needs."""
        self._ask(WARM_UP)

    def play(self, work: Work) -> BatchResult:
        """A strategy's failures are in the result. Only the judge's own raise JudgeFault."""
        result: BatchResult = self._ask(work)
        return result

    def interrupt(self) -> None:
        """From any thread: make a running `play` raise JudgeFault now. The next starts afresh."""
        with self._launching:
            if referee := self._referee:
                referee.kill()
                referee.wait()

    def close(self) -> None:
        """End the referee. The kernel then ends its warm parents and their children."""
        self.interrupt()
        with self._turn:
            if self._link:
                self._link.close()
            self._referee = self._link = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _ask(self, request: object) -> Any:
        with self._turn:
            try:
                link = self._connect()
                link.send(request)
                while (answer := link.receive()) == ALIVE:
                    pass
            except (OSError, EOFError) as error:
                self.close()
                raise JudgeFault(f"The referee did not answer: {error!r}") from error
            except BaseException:
                self.close()  # Or its late answer would be taken for the next block's.
                raise
        if isinstance(answer, JudgeFault):
            raise answer
        return answer

    def _connect(self) -> Link:
        if sys.platform != "linux":
            raise JudgeFault("The sandbox needs Linux.")
        if self._link and self._referee and self._referee.poll() is None:
            return self._link
        self.close()
        ours, theirs = socket.socketpair()
        ours.settimeout(self._setup.patience)
        self._link = Link(ours)
        inherited = {} if self._setup.fixed_environment else os.environ
        with theirs, self._launching:
            self._referee = subprocess.Popen(
                [*self._setup.launcher, *command("sandbox.referee", os.getpid())],
                stdin=theirs.fileno(),
                stdout=subprocess.DEVNULL,
                cwd="/",
                env={**inherited, **environment()},
                # Out of Ctrl-C's reach. A new session would be scheduled as a group of its own,
                # and a low priority would then mean nothing beside the server.
                process_group=0,
            )
        self._link.send((self._setup, self.background))
        return self._link
