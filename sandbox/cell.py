"""One locked child as the referee sees it: its pipes, its clock and its end."""

import fcntl
import os
import select
import signal
import time
from collections.abc import Callable
from contextlib import ExitStack, suppress
from functools import partial
from typing import Self

from engine.work import Limits
from sandbox import wire
from sandbox.clock import Clock
from sandbox.pairing import Pairing
from sandbox.parents import WarmParent
from sandbox.setup import JudgeFault

TICK = 0.025
GRACE = 0.1
"""Seconds that an overdue child gets for saying which line it is on."""
PRINTS_PIPE_BYTES = 2**18


class Cell:
    """Reads and writes block, which is fastest. A timer gives them their deadline: it kills an
    overdue child, and that ends its pipes.
    """

    def __init__(
        self, parent: WarmParent, limits: Limits, output: bytearray, beat: Callable[[], None]
    ) -> None:
        self.parent = parent
        self.limits = limits
        self.output = output
        self.beat = beat
        self.allowed = limits.seconds
        self.overdue = False
        self.ended = False
        self.watching = False

    def __enter__(self) -> Self:
        with ExitStack() as undo, ExitStack() as theirs:

            def pipe(reader: ExitStack, writer: ExitStack) -> tuple[int, int]:
                reading, writing = os.pipe()
                reader.callback(os.close, reading)
                writer.callback(os.close, writing)
                return reading, writing

            incoming, self.to_child = pipe(theirs, undo)
            self.prints, prints = pipe(undo, theirs)
            from_child, outgoing = pipe(undo, theirs)
            self.read = partial(os.read, from_child)
            os.set_blocking(self.prints, False)
            with suppress(OSError):  # Room for all that is kept, so that printing never waits.
                fcntl.fcntl(self.prints, fcntl.F_SETPIPE_SZ, PRINTS_PIPE_BYTES)

            parent = self.parent.launch()
            self.parent.wait_until_warm()
            self.pairing = Pairing(parent)
            try:
                self.pid = self.parent.fork(self.limits.memory_bytes, [incoming, prints, outgoing])
            except BaseException:
                self.pairing.unpin()
                raise
            undo.callback(self.collect_prints)
            undo.callback(self.end)
            undo.callback(self.pairing.unpin)  # Before the end, which another core can see to.
            theirs.close()
            if (greeting := self.read(200)) != wire.LOCKED:
                raise JudgeFault(f"A child could not lock itself: {greeting.decode() or 'it died'}")
            self.clock = Clock(self.pid)
            undo.callback(self.clock.close)
            self.pairing.hand_to(self.pid)
            self.start_ticking()
            undo.callback(self.stop_ticking)
            self.undo = undo.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self.undo.close()

    def write(self, data: bytes) -> None:
        """What a dead child wrote can still be read, so its death is left for reading to find."""
        with suppress(BrokenPipeError):
            while data:
                data = data[os.write(self.to_child, data) :]

    def watch(self, seconds: float) -> None:
        """Give the child this long, from the end of its last lap."""
        self.allowed = seconds
        self.watching = True

    def lap(self) -> float:
        """Stop watching, and return the time charged."""
        self.watching = False
        charge = self.clock.lap()
        self.overdue = self.overdue or charge > self.allowed
        return charge

    def tick(self, *_: object) -> None:
        if self.ended:
            return
        if self.watching:
            charge = self.clock.running()
            if self.overdue and charge > self.allowed + GRACE:
                os.kill(self.pid, signal.SIGKILL)
                return
            if charge > self.allowed and not self.overdue:
                self.overdue = True
                os.kill(self.pid, signal.SIGXCPU)
            self.pairing.review()
            self.collect_prints()
        self.beat()
        signal.setitimer(signal.ITIMER_REAL, TICK)  # Only now, so that ticks never nest.

    def start_ticking(self) -> None:
        signal.signal(signal.SIGALRM, self.tick)
        signal.setitimer(signal.ITIMER_REAL, TICK)

    def stop_ticking(self) -> None:
        signal.signal(signal.SIGALRM, lambda *_: None)
        signal.setitimer(signal.ITIMER_REAL, 0)

    def collect_prints(self) -> None:
        """Keep one byte past the limit. A raw flood is drained for as long as a tick lasts."""
        deadline = time.monotonic() + TICK
        with suppress(BlockingIOError):
            while data := os.read(self.prints, 2**16):
                room = self.limits.output_bytes + 1 - len(self.output)
                self.output += data[:room]
                if not room:
                    if time.monotonic() > deadline:
                        return
                    select.select([self.prints], [], [], 0.001)

    def end(self) -> None:
        if not self.ended:
            self.ended = True
            with suppress(ProcessLookupError):
                os.kill(self.pid, signal.SIGKILL)
            self.parent.release()

    def exit_code(self) -> int:
        """Of a child whose pipe has ended. Negative for a signal."""
        self.end()
        return self.parent.answer()
