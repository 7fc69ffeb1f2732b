"""From a CSV or XLSX file to numbered rows of text."""

import csv
import re
import warnings
from collections.abc import Iterable, Iterator
from contextlib import closing
from io import BytesIO, StringIO
from itertools import islice
from typing import Any
from zipfile import ZipFile

from charset_normalizer import from_bytes

from engine.text import N_, BadInput

LARGEST_FILE = 2 * 1024 * 1024
LARGEST_UNPACKED = 8 * 1024 * 1024
MOST_COLUMNS = 50
MOST_SHEETS = 20
LAST_ROW = 100_000
SEPARATORS = ",;\t|，"
_END = "\0"  # No text that is read has one.
# Not all that is unprintable: rare characters in names are private or newly assigned ones.
_INVISIBLE = re.compile(
    r"[\x01-\x08\x0e-\x1b\x7f\u200b\u200e\u200f\u202a-\u202e\u2060-\u2069\ufeff]"
)

Row = tuple[int, list[str]]
"""The number by which a person finds the row, and its cells."""


def is_workbook(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04")


def check_file(data: bytes) -> None:
    if len(data) > LARGEST_FILE:
        raise _too_large()
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise BadInput(
            "old_excel",
            N_(
                "This is an old .xls file, or one with a password. "
                "Open it, and save it as .xlsx or CSV without a password."
            ),
        )


def read_text(data: bytes) -> tuple[str, bool]:
    """The text, and whether the bytes leave no doubt about it."""
    # Rare characters in names look like noise to the library, so it is told to allow any amount.
    decoded = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"], threshold=1).best()
    if decoded is None or "\0" in (text := str(decoded)):
        raise _unreadable()
    if text.lstrip().startswith("<"):
        raise BadInput(
            "web_page",
            N_("This file holds a web page or XML. Open it in Excel, and save it as .xlsx or CSV."),
        )
    # Another code page passes for GBK, or for two-byte UTF-8, but hardly for longer sequences.
    return text, decoded.bom or (decoded.encoding == "utf_8" and max(text, default="") >= "\u0800")


def text_rows(text: str, separator: str) -> Iterator[Row]:
    file = StringIO(f"{text}\n{_END}", newline=None)
    lines = csv.reader(file, delimiter=separator, skipinitialspace=True)
    try:
        yield from _filled(_closed(lines))
    except csv.Error:
        raise _unreadable() from None


def _closed(rows: Iterable[list[str]]) -> Iterator[list[str]]:
    """A quotation mark that is never closed would swallow every student below it."""
    for number, cells in enumerate(rows, 1):
        if cells and _END in cells[-1]:
            if cells == [_END]:
                return
            raise BadInput(
                "open_quote", N_("A quotation mark in row %(row)s is never closed."), row=number
            )
        yield cells


def workbook_sheets(data: bytes) -> dict[str, list[Row]]:
    """The visible sheets, by name."""
    from openpyxl import load_workbook

    try:
        # The zip reader stops at each declared size, so a false one gains nothing.
        if sum(part.file_size for part in ZipFile(BytesIO(data)).infolist()) > LARGEST_UNPACKED:
            raise _too_large()
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # About styles and extensions, which are not read.
            workbook = load_workbook(BytesIO(data), read_only=True, data_only=True)
            with closing(workbook):
                visible = [each for each in workbook.worksheets if each.sheet_state == "visible"]
                if len(visible) > MOST_SHEETS:
                    raise _too_large()
                return {sheet.title: _sheet_rows(sheet) for sheet in visible}
    except BadInput:
        raise
    except Exception:  # A damaged workbook can fail in the zip, the XML or any of its parts.
        raise _unreadable() from None


def _sheet_rows(sheet: Any) -> list[Row]:
    sheet.reset_dimensions()  # Some programs declare a smaller sheet than they write.
    rows = ([_shown(cell) for cell in row] for row in sheet.iter_rows(max_col=MOST_COLUMNS))
    return list(_filled(rows))


def _shown(cell: Any) -> str:
    value = cell.value
    if value is None:
        return ""
    if type(value) in (int, float) and value == int(value):
        if abs(value) >= 10**15:
            return f"{value:.2E}"  # Excel keeps 15 digits, and has put zeros for the rest.
        digits = cell.number_format if re.fullmatch("0+", cell.number_format or "") else ""
        return str(int(value)).zfill(len(digits))
    return str(value).removesuffix(" 00:00:00")


def _filled(rows: Iterable[list[str]]) -> Iterator[Row]:
    for number, cells in enumerate(rows, 1):
        if number > LAST_ROW:
            raise _too_large()
        if any(cells) and any(cells := [_tidy(cell) for cell in islice(cells, MOST_COLUMNS)]):
            yield number, cells


def _tidy(cell: str) -> str:
    return " ".join(_INVISIBLE.sub("", cell).split())


def _too_large() -> BadInput:
    return BadInput(
        "too_large",
        N_("This file is too large for a roster. Copy the list of students to a new file."),
    )


def _unreadable() -> BadInput:
    return BadInput(
        "bad_roster", N_("This file cannot be read as a roster. Save it as .xlsx or CSV (UTF-8).")
    )
