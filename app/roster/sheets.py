"""From a file of any kind that holds a table to sheets of text."""

import csv
import json
import re
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from io import StringIO
from itertools import islice
from typing import Literal

from app.roster import markup, titles, unpacking
from app.roster.unpacking import LAST_ROW, MOST_COLUMNS
from engine.decoding import decode
from engine.text import N_, BadInput

LARGEST_FILE = 2 * 1024 * 1024
MOST_ROWS = 20_000
TOP_ROWS = 40
"""The header is among this many rows, not counting empty ones."""
SECONDS_TO_UNPACK = 15

_SEPARATORS = ",;\t|，"
_END = "\0"  # No text that is read has one.
# Not all that is unprintable: rare characters in names are private or newly assigned ones.
_INVISIBLE = re.compile(
    r"[\x01-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)

Format = Literal["text", "html", "xlsx", "other"]


@dataclass(frozen=True)
class Sheet:
    name: str
    format: Format
    rows: dict[int, list[str]]
    """Those that are not empty, by the number that a spreadsheet gives them."""
    hidden: set[int] = field(default_factory=set)
    separator: str = ""
    fields: dict[int, int] = field(default_factory=dict)
    """How many cells each row of a CSV file has, counting empty ones."""
    merged: list[tuple[int, int]] = field(default_factory=list)
    """The row and column of each cell that is merged with the one above, from the top down."""

    @property
    def width(self) -> int:
        return max(map(len, self.rows.values()), default=0)


def cell(cells: list[str], column: int) -> str:
    """Columns count from 1, and 0 is none."""
    return cells[column - 1] if 0 < column <= len(cells) else ""


def read_sheets(data: bytes) -> list[Sheet]:
    """The visible sheets. There is at least one."""
    if len(data) > LARGEST_FILE:
        raise too_large()
    if not data:
        raise no_students()
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        sheets = _in_workbook(data)
    elif _END in (text := decode(data)):
        raise unreadable()
    elif text.lstrip().startswith("<"):
        sheets = _in_markup(text)
    else:
        sheets = [_in_text(text)]
    if not sheets:
        raise unreadable()
    return sheets


def records(text: str, separator: str) -> Iterator[tuple[list[str], str]]:
    """Each row of a CSV file: its cells, and its text as it stands in the file."""
    taken: list[str] = []

    def lines() -> Iterator[str]:
        for line in StringIO(text, newline=""):
            taken.append(line)
            yield line
        yield _END

    reader = csv.reader(lines(), delimiter=separator, skipinitialspace=True)
    try:
        for number, cells in enumerate(reader, 1):
            if cells == [_END]:
                return
            # A quotation mark that is never closed would swallow every student below it.
            if cells and _END in cells[-1]:
                message = N_("A quotation mark in row %(row)s is never closed.")
                raise BadInput("open_quote", message, row=number)
            yield cells, "".join(taken)
            taken.clear()
    except csv.Error:
        raise unreadable() from None


def _in_text(text: str) -> Sheet:
    separator = max(_SEPARATORS, key=lambda each: _fit(text, each))
    rows = [cells for cells, _ in islice(records(text, separator), LAST_ROW + 1)]
    fields = dict(enumerate(map(len, rows), 1))
    return Sheet("", "text", _filled(rows), separator=separator, fields=fields)


def _fit(text: str, separator: str) -> tuple[int, int]:
    """The right separator sets apart the most known titles or, failing that, the most rows."""
    rows = []
    with suppress(BadInput):
        for cells, _ in islice(records(text, separator), 4 * TOP_ROWS):
            if len(cells) > 1:
                rows.append(cells[:MOST_COLUMNS])
    return max((sum(map(titles.is_known, row)) for row in rows), default=0), len(rows)


def _in_markup(text: str) -> list[Sheet]:
    try:
        tables = markup.tables(text)
    except MemoryError:
        raise too_large() from None
    except AssertionError:  # How the parser refuses an unknown `<![` section.
        raise unreadable() from None
    if not tables:
        raise BadInput(
            "web_page",
            N_("This file holds a web page or XML. Open it in Excel, and save it as .xlsx or CSV."),
        )
    return [
        Sheet(
            name,
            "other" if name else "html",
            _filled(row.texts() for row in rows),
            {number for number, row in enumerate(rows, 1) if row.hidden},
            merged=[(number, at) for number, row in enumerate(rows, 1) for at in row.covered],
        )
        for name, rows in tables.items()
    ]


def _in_workbook(data: bytes) -> list[Sheet]:
    command = [sys.executable, "-P", "-m", unpacking.__name__]
    try:
        done = subprocess.run(command, input=data, capture_output=True, timeout=SECONDS_TO_UNPACK)
    except subprocess.TimeoutExpired:
        raise too_large() from None
    if done.returncode == unpacking.LOCKED:
        message = N_("This file has a password. Open it, and save it without one.")
        raise BadInput("password", message)
    if done.returncode == unpacking.TOO_LARGE or done.returncode < 0:
        raise too_large()
    if done.returncode == unpacking.UNREADABLE:
        raise unreadable()
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace"))
    return [
        Sheet(
            each["name"],
            "xlsx" if each["is_xlsx"] else "other",
            _filled(each["rows"]),
            set(each["hidden"]),
            merged=[(row, column) for row, column in each["merged"]],
        )
        for each in json.loads(done.stdout)
    ]


def _filled(rows: Iterable[list[str]]) -> dict[int, list[str]]:
    filled: dict[int, list[str]] = {}
    for number, cells in enumerate(rows, 1):
        if number > LAST_ROW or len(filled) > MOST_ROWS:
            raise too_large()
        cells = [each and tidy(each) for each in cells[:MOST_COLUMNS]]
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            filled[number] = cells
    return filled


def tidy(text: str) -> str:
    return " ".join(_INVISIBLE.sub("", text).split())


def no_students() -> BadInput:
    return BadInput("empty_roster", N_("The file lists no students."))


def too_large() -> BadInput:
    return BadInput(
        "too_large",
        N_("This file is too large for a roster. Copy the list of students to a new file."),
    )


def unreadable() -> BadInput:
    return BadInput(
        "bad_roster", N_("This file cannot be read as a roster. Save it as .xlsx or CSV (UTF-8).")
    )
