"""A CSV file or a web page with some cells filled in, and every other byte as it was."""

import html
import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from operator import itemgetter
from typing import AnyStr

from app.exports.gradebook import Filling
from app.roster import markup
from app.roster.sheets import Sheet, records
from engine.decoding import decode
from engine.text import N_, BadInput

_MARKED = ("utf-8", "utf-16-le", "utf-16-be", "gb18030")
_ENCODINGS = [
    *((name, "\ufeff") for name in _MARKED),
    *((name, "") for name in ("utf-8", "gb18030", "cp1252")),
]


def spliced(whole: AnyStr, edits: Iterable[tuple[int, int, AnyStr]]) -> AnyStr:
    """With each span from a start to an end replaced."""
    pieces: list[AnyStr] = []
    done = 0
    for start, end, new in sorted(edits, key=itemgetter(0, 1)):
        pieces.append(whole[done:start] + new)
        done = end
    return whole[:0].join(pieces) + whole[done:]


def by_row(filling: Filling) -> dict[int, dict[int, str | float]]:
    rows: dict[int, dict[int, str | float]] = defaultdict(dict)
    for (row, column), value in sorted(filling.cells.items()):
        rows[row][column] = value
    return dict(rows)


def wording(sheet: Sheet) -> Callable[[str | float], str]:
    """Numbers get a decimal comma where the sheet's own have one."""
    decimals = (
        re.fullmatch(r"\d+([.,])\d\d?", text) for row in sheet.rows.values() for text in row
    )
    mark = "," if {each[1] for each in decimals if each} == {","} else "."
    return lambda value: value if isinstance(value, str) else f"{value:.10g}".replace(".", mark)


def filled_text(data: bytes, sheet: Sheet, filling: Filling) -> bytes:
    text = decode(data)
    filled = _filled_csv(text, sheet, filling) if sheet.separator else _page(text, sheet, filling)
    for encoding, mark in _ENCODINGS:
        if (mark + text).encode(encoding, "replace") == data:
            try:
                return (mark + filled).encode(encoding)
            except UnicodeEncodeError:
                break
    raise BadInput(
        "bad_encoding",
        N_("This cannot be written in the file's encoding. Save the file as .xlsx or “CSV UTF-8”."),
    )


def _filled_csv(text: str, sheet: Sheet, filling: Filling) -> str:
    separator, rows, worded = sheet.separator, by_row(filling), wording(sheet)
    # As the csv module reads it: a quotation mark counts only at the start of a field.
    one_field = re.compile(rf'(?: *"(?:[^"]|"")*")?[^{re.escape(separator)}]*')
    lines, top = [], min(rows, default=0)
    for number, (cells, line) in enumerate(records(text, separator), 1):
        # A title above the table keeps its length, unless it is as wide as the table.
        gains = filling.is_new and len(cells) > 1 and (number >= top or len(cells) >= sheet.width)
        if number in rows or gains:
            body = line.rstrip("\r\n")
            fields = _fields(body, one_field)
            is_quoted = all(each.startswith('"') for each in fields)
            if gains:
                fields += [""] * (filling.column - 1 - len(fields))
                fields.insert(filling.column - 1, '""' if is_quoted else "")
            for column, value in rows.get(number, {}).items():
                fields += [""] * (column - len(fields))
                new = worded(value)
                if fields[column - 1].startswith('"') or separator in new or '"' in new:
                    new = '"' + new.replace('"', '""') + '"'
                fields[column - 1] = new
            line = separator.join(fields) + line[len(body) :]
        lines.append(line)
    return "".join(lines)


def _fields(body: str, one_field: re.Pattern[str]) -> list[str]:
    fields, start = [], 0
    while start <= len(body) and (found := one_field.match(body, start)):
        fields.append(found[0])
        start = found.end() + 1
    return fields


def _page(page: str, sheet: Sheet, filling: Filling) -> str:
    rows, worded = by_row(filling), wording(sheet)
    edits = []
    for number, row in enumerate(markup.tables(page)[sheet.name], 1):
        width = row.width
        for column, value in rows.get(number, {}).items():
            text = html.escape(worded(value)).encode("ascii", "xmlcharrefreplace").decode()
            if own := row.cells.get(column):
                edits.append((own.start, own.end, text))
            elif column > width and column not in row.covered:
                gaps = sum(each not in row.covered for each in range(width + 1, column))
                edits.append((row.end, row.end, "<td></td>" * gaps + f"<td>{text}</td>"))
                width = column
            else:
                raise merged_cell(number)
    return spliced(page, edits)


def merged_cell(row: int) -> BadInput:
    message = N_("In row %(row)s, that column is part of a merged cell. Choose another column.")
    return BadInput("bad_target", message, row=row)
