"""What passes between a referee and a child, which it does not trust.

The child writes 16-bit words: its moves, then a mark. FAILED and NEEDS are followed by a length
and that much JSON. The referee writes JSON messages, and one outcome for each committed move that
reveals something.
"""

import json
import struct
from collections.abc import Callable, Sequence
from typing import Any

FROM_REFEREE, PRINTS, TO_REFEREE = 0, 1, 3
"""The child's descriptors. Number 2 is a copy of PRINTS."""

FINISHED, FINISHED_APART, FAILED, NEEDS = range(0xFFFC, 0x10000)
"""FINISHED_APART adds that the strategy has shared nothing between games so far."""
LOCKED = b"locked"
LONGEST_REPORT = 2**17

_CHUNK = 448  # Python allocates anything larger with malloc, on every read.

WORD = struct.Struct("H")
LENGTH = struct.Struct("I")
OUTCOME = struct.Struct("q")

Read = Callable[[int], bytes]


class Garbled(Exception):
    """The child wrote what our side of it never would."""


def message(value: object) -> bytes:
    data = json.dumps(value).encode()
    data += b" " * (len(data) % WORD.size)
    return LENGTH.pack(len(data)) + data


def read_message(read: Read) -> Any:
    """The child's side, which believes the referee."""
    (size,) = LENGTH.unpack(_fill(b"", LENGTH.size, read))
    return json.loads(_fill(b"", size, read).decode())


def read_outcomes(read: Read, count: int) -> Sequence[int]:
    return memoryview(_fill(b"", count * OUTCOME.size, read)).cast("q")


def read_game(read: Read, step: Callable[[int], None], decisions: int) -> tuple[int, object]:
    """Pass one game's moves to `step`, and return the closing mark with its report.

    Raises Garbled, or EOFError. However the child behaves, the bytes read are bounded.
    """
    left, unpack = decisions, WORD.unpack
    while True:
        data = read(_CHUNK)
        if len(data) == 2 and left and (word := unpack(data)[0]) < FINISHED:  # Most reads.
            step(word)
            left -= 1
            continue
        if not data:
            raise EOFError
        if len(data) % WORD.size:  # A pipe never splits a word that was written whole.
            raise Garbled
        before = left
        for word in memoryview(data).cast("H"):
            if word >= FINISHED:
                rest = data[(before - left + 1) * WORD.size :]
                if word >= FAILED:
                    return word, _read_report(rest, read)
                if left or rest:
                    raise Garbled
                return word, None
            if not left:
                raise Garbled
            step(word)
            left -= 1


def _read_report(data: bytes, read: Read) -> object:
    data = _fill(data, LENGTH.size, read)
    (size,) = LENGTH.unpack_from(data)
    if not len(data) - LENGTH.size <= size <= LONGEST_REPORT:
        raise Garbled
    try:
        return json.loads(_fill(data[LENGTH.size :], size, read).decode())
    except (ValueError, RecursionError):
        raise Garbled from None


def _fill(start: bytes, size: int, read: Read) -> bytes:
    data = bytearray(start)
    while len(data) < size:
        if not (more := read(size - len(data))):
            raise EOFError
        data += more
    return bytes(data)
