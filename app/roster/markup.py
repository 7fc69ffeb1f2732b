"""The rows of a web page's tables, or of Excel's 2003 XML. Registrars export both as `.xls`."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from app.roster.unpacking import MOST_COLUMNS

MOST_CELLS = 300_000

_LONGEST_TAG = 200_000
_ROWS, _CELLS = ("tr", "row"), ("td", "th", "cell")
_UNSEEN = ("style", "script", "comment")


@dataclass(slots=True)
class Cell:
    start: int
    end: int
    """The span of its content in the page."""
    text: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Row:
    cells: dict[int, Cell] = field(default_factory=dict)
    end: int = 0
    """Where a further cell would go."""
    width: int = 0
    hidden: bool = False
    covered: frozenset[int] = frozenset()
    """The columns that a cell from above reaches into."""

    def texts(self) -> list[str]:
        cells = (self.cells.get(column) for column in range(1, self.width + 1))
        return ["".join(cell.text) if cell else "" for cell in cells]


def tables(page: str) -> dict[str, list[Row]]:
    """By sheet. A web page is one sheet, as it is in Excel, however many tables it has."""
    parser = _Tables(page)
    for start in range(0, len(page), _LONGEST_TAG):
        parser.feed(page[start : start + _LONGEST_TAG])
        # The parser needs hundreds of bytes for each character of a tag that never ends.
        if len(parser.rawdata) > _LONGEST_TAG:
            raise MemoryError
    parser.close_row(len(page))
    return {name: rows for name, rows in parser.sheets.items() if rows}


class _Tables(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.line_starts = [0, *(each.end() for each in re.finditer("\n", page))]
        self.rows: list[Row] = []
        self.sheets = {"": self.rows}
        self.row: Row | None = None
        self.cell: Cell | None = None
        self.covered: dict[int, int] = {}
        """By column, the last row that a cell from above reaches."""
        self.unseen, self.count = False, 0

    def place(self) -> int:
        line, offset = self.getpos()
        return self.line_starts[line - 1] + offset

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        tag = tag.rpartition(":")[2]
        given = {name.rpartition(":")[2]: value or "" for name, value in attrs}
        if tag == "worksheet":
            self.rows = self.sheets.setdefault(given.get("name", ""), [])
        elif tag == "table":
            self.close_row(self.place())
            self.covered = {}
        elif tag in _ROWS:
            self.close_row(self.place())
            unshown = re.search(r"display:\s*none", given.get("style", ""))
            self.row = Row(hidden=bool(unshown) or given.get("hidden") == "1")
            self.rows.append(self.row)
            self.covered = {at: last for at, last in self.covered.items() if last >= len(self.rows)}
            self.row.covered = frozenset(self.covered)
            self.spend(1 + len(self.covered))
        elif tag in _CELLS and self.row:
            self.open_cell(self.row, given)
        elif tag in ("br", "p", "div"):
            self.handle_data(" ")
        elif tag in _UNSEEN:
            self.unseen = True

    def open_cell(self, row: Row, given: dict[str, str]) -> None:
        def number(name: str) -> int:
            return int(given[name]) if re.fullmatch("[0-9]{1,5}", given.get(name, "")) else 0

        self.close_cell(self.place())
        column = max(row.width + 1, number("index"))
        while column in row.covered:
            column += 1
        if column > MOST_COLUMNS:
            return
        start = self.place() + len(self.get_starttag_text() or "")
        self.cell = row.cells[column] = Cell(start, start)
        last = min(column + max(number("colspan") - 1, number("mergeacross")), MOST_COLUMNS)
        self.spend(last - row.width)
        row.width = last
        if number("rowspan") > 1:
            for each in range(column, last + 1):
                self.covered[each] = len(self.rows) + number("rowspan") - 1

    def spend(self, cells: int) -> None:
        self.count += cells
        if self.count > MOST_CELLS:
            raise MemoryError

    def handle_endtag(self, tag: str) -> None:
        tag = tag.rpartition(":")[2]
        if tag in _CELLS:
            self.close_cell(self.place())
        elif tag in (*_ROWS, "table", "tbody", "thead"):
            self.close_row(self.place())
        elif tag in _UNSEEN:
            self.unseen = False

    def handle_data(self, data: str) -> None:
        if self.cell and not self.unseen:
            self.cell.text.append(data)

    def close_cell(self, place: int) -> None:
        if self.cell:
            self.cell.end, self.cell = place, None

    def close_row(self, place: int) -> None:
        self.close_cell(place)
        if self.row:
            self.row.end, self.row = place, None
