"""The referee's handle on a warm parent."""

import json
import socket
import subprocess
import time
from collections.abc import Callable

from sandbox.setup import JudgeFault, Setup, command
from sandbox.syscalls import seccomp_program


class WarmParent:
    """Started when first needed, and again after it has died. It has one child at a time."""

    def __init__(self, tier: str, setup: Setup, beat: Callable[[], None]) -> None:
        self.tier = tier
        self.setup = setup
        self.beat = beat
        self.process: subprocess.Popen[bytes] | None = None
        self.owes_answer = False

    def launch(self) -> int:
        """Its process id, without waiting for it to be warm."""
        if self.process and self.process.poll() is None:
            return self.process.pid
        self.stop()
        orders = json.dumps([self.tier, vars(self.setup), seccomp_program().hex()])
        self.socket, theirs = socket.socketpair(type=socket.SOCK_SEQPACKET)
        with theirs:
            self.process = subprocess.Popen(command("sandbox.parent"), stdin=theirs.fileno())
        self.socket.settimeout(self.setup.patience / 4)
        self.socket.send(orders.encode())
        self.owes_answer = True
        return self.process.pid

    def wait_until_warm(self) -> None:
        if self.owes_answer:
            self.answer()

    def fork(self, memory_bytes: int, pipes: list[int]) -> int:
        socket.send_fds(self.socket, [b"%d" % memory_bytes], pipes)
        return self.answer()

    def release(self) -> None:
        """Let it reap its child. The answer, which need not be awaited, is the exit code."""
        self.socket.send(b".")
        self.owes_answer = True

    def answer(self) -> int:
        self.owes_answer = False
        deadline = time.monotonic() + self.setup.patience
        while time.monotonic() < deadline:
            try:
                if not (data := self.socket.recv(32)):
                    break
                return int(data)
            except TimeoutError:
                self.beat()
        raise JudgeFault(f"The warm parent ({self.tier}) did not answer.")

    def stop(self) -> None:
        if self.process:
            self.process.kill()
            self.process.wait()
            self.socket.close()
            self.process = None
