"""What a batch prints, in the order of its maps, though its games take turns."""

import io
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import ContextVar
from typing import Any


class Prints:
    """Sends `sink` up to one byte past `limit`, which shows that the rest was cut.

    The earliest unfinished game prints line by line, so a crash loses nothing. The others wait.
    """

    def __init__(self, sink: Callable[[bytes], object], limit: int) -> None:
        self.sink = sink
        self.room = limit + 1
        self.buffers: deque[PrintBuffer] = deque()

    def open(self) -> "PrintBuffer":
        """For the next map."""
        buffer = PrintBuffer(self)
        self.buffers.append(buffer)
        if len(self.buffers) == 1:
            buffer.stream.reconfigure(line_buffering=True)
        return buffer

    def pass_on(self) -> None:
        while self.buffers:
            first = self.buffers[0]
            if data := bytes(first.text[: self.room]):
                self.room -= len(data)
                self.sink(data)
            first.text.clear()
            if not first.finished:
                return
            self.buffers.popleft()


class PrintBuffer(io.RawIOBase):
    """One game's prints."""

    closed = False  # A strategy that wraps `sys.stdout.buffer` would otherwise close it.

    def __init__(self, prints: Prints) -> None:
        self.prints = prints
        self.text = bytearray()
        self.finished = self.muted = False
        self.stream = io.TextIOWrapper(self, "utf-8", "backslashreplace", newline="\n")  # type: ignore[type-var]

    def writable(self) -> bool:
        return True

    def write(self, data: Any) -> int:
        # A library, such as `logging`, may go on writing to the first stream that it saw.
        if (in_turn := PRINT_BUFFER.get(self)) is not self:
            in_turn.empty_stream()
        if in_turn.muted:
            return len(data)
        in_turn.text += data[: max(0, self.prints.room - len(in_turn.text))]
        self.prints.pass_on()
        return len(data)

    def close(self) -> None:
        """It stays open."""

    def empty_stream(self) -> None:
        with suppress(ValueError):  # The strategy may have detached it.
            self.stream.flush()

    def finish(self, is_last: bool) -> None:
        """What later maps have printed is dropped if this one ends the batch."""
        self.empty_stream()
        self.finished = not is_last
        self.prints.pass_on()


PRINT_BUFFER: ContextVar[PrintBuffer] = ContextVar("print_buffer")


def printed(data: bytes, limit: int) -> tuple[str, bool]:
    """Captured bytes as text that can be stored, and whether some were cut."""
    return data[:limit].decode(errors="replace").replace("\0", "\ufffd"), len(data) > limit
