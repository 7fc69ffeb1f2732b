"""A workbook with some cells filled in. Its XML is edited in place, because a library that loads
and saves a workbook drops whatever it does not know."""

import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from io import BytesIO
from xml.sax.saxutils import escape
from zipfile import ZipFile

from app.exports.filled_text import by_row, merged_cell, spliced
from app.exports.gradebook import Filling
from app.roster import xlsx
from app.roster.xlsx import Element, cells_of, column_letters, column_number, rows_of
from engine.text import N_, BadInput

Edit = tuple[int, int, bytes]

_RANGE = re.compile(r"([A-Z]{1,3})(\d+):([A-Z]{1,3})(\d+)")
_FORMULA = re.compile(rb"<(\w+:)?f[ >]")


def has_formulas(data: bytes) -> bool:
    archive = ZipFile(BytesIO(data))
    return any(_FORMULA.search(archive.read(part)) for part in xlsx.sheet_parts(archive).values())


def filled_xlsx(data: bytes, name: str, filling: Filling, own_columns: Container[int]) -> bytes:
    """Formulas lose their stored results, which may be out of date, so that any spreadsheet works
    them out again. Those in `own_columns` say who a student is, and keep theirs."""
    archive, changed = ZipFile(BytesIO(data)), {}
    for each, part in xlsx.sheet_parts(archive).items():
        xml = archive.read(part)
        if each == name:
            sheet = xlsx.parse(xml)
            edits = [*_filled(xml, sheet, filling), *_stale(sheet, own_columns)]
            changed[part] = spliced(xml, edits)
        elif _FORMULA.search(xml):
            changed[part] = spliced(xml, _stale(xlsx.parse(xml), ()))
    if has_formulas(data):
        changed[xlsx.WORKBOOK] = _calculating_on_load(archive.read(xlsx.WORKBOOK))
    with ZipFile(file := BytesIO(), "w") as copy:
        for info in archive.infolist():
            copy.writestr(info, changed.get(info.filename) or archive.read(info))
    return file.getvalue()


def _filled(xml: bytes, sheet: Element, filling: Filling) -> Iterator[Edit]:
    rows = rows_of(sheet)
    _check_merged(sheet, filling)
    for y, values in by_row(filling).items():
        row, cells = rows[y], cells_of(rows[y])
        prefix = xml[row.start + 1 : row.inside].partition(b"row")[0].decode()
        # A row's `spans` is only a hint of its width, which must not be wrong.
        yield row.start, row.inside, re.sub(rb'\sspans="[^"]*"', b"", xml[row.start : row.inside])
        for x, value in values.items():
            old, left = cells.get(x), [cell for at, cell in cells.items() if at < x]
            if old and old.named("f"):
                message = N_("Cell %(cell)s holds a formula. Choose another column.")
                raise BadInput("bad_target", message, cell=f"{column_letters(x)}{y}")
            # A new title looks like its neighbour. A score must not take on a date's format.
            model = old or (left[-1] if left and isinstance(value, str) else None)
            new = _cell(prefix, f"{column_letters(x)}{y}", model, value)
            after = left[-1].end if left else row.inside
            yield (old.start, old.end, new) if old else (after, after, new)
    for size in sheet.named("dimension"):
        corners = _RANGE.fullmatch(size.attributes.get("ref", ""))
        if corners and column_number(corners[3]) < filling.column:
            wider = f"{corners[1]}{corners[2]}:{column_letters(filling.column)}{corners[4]}"
            tag = xml[size.start : size.inside].replace(corners[0].encode(), wider.encode())
            yield size.start, size.inside, tag


def _cell(prefix: str, reference: str, model: Element | None, value: str | float) -> bytes:
    style = model.attributes.get("s", "") if model else ""
    tag = f'<{prefix}c r="{reference}"' + (f' s="{style}"' if style.isdigit() else "")
    if isinstance(value, str):
        inside = f' t="inlineStr"><{prefix}is><{prefix}t>{escape(value)}</{prefix}t></{prefix}is>'
    else:
        inside = f"><{prefix}v>{value:.10g}</{prefix}v>"
    return f"{tag}{inside}</{prefix}c>".encode()


def _check_merged(sheet: Element, filling: Filling) -> None:
    """Only the first cell of a merged range shows its value."""
    columns = {column for _, column in filling.cells}
    rows = {column: sorted(y for y, x in filling.cells if x == column) for column in columns}
    for merged in sheet.named("mergeCells", "mergeCell"):
        if corners := _RANGE.fullmatch(merged.attributes.get("ref", "")):
            left, top = column_number(corners[1]), int(corners[2])
            for column, filled in rows.items():
                at = bisect_left(filled, top + (column == left))
                is_within = at < len(filled) and filled[at] <= int(corners[4])
                if is_within and left <= column <= column_number(corners[3]):
                    raise merged_cell(filled[at])


def _stale(sheet: Element, own_columns: Container[int]) -> Iterator[Edit]:
    for row in rows_of(sheet).values():
        for column, cell in cells_of(row).items():
            if cell.named("f") and column not in own_columns:
                yield from ((result.start, result.end, b"") for result in cell.named("v"))


def _calculating_on_load(xml: bytes) -> bytes:
    xml = re.sub(rb'\sfullCalcOnLoad="[^"]*"', b"", xml)
    return re.sub(rb"<((\w+:)?calcPr)\b", rb'<\1 fullCalcOnLoad="1"', xml)
