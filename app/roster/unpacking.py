"""A process that reads one workbook from its input, and writes its visible sheets as JSON.

The library allocates the whole rectangle between a sheet's corners, up to 3 GB, and aborts if it
cannot. Two cells far apart could end the server, so this runs apart, with little memory.
"""

import json
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from python_calamine import CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

from app.roster import xlsx

MEMORY = 384 * 1024 * 1024
LARGEST_UNPACKED = 8 * 1024 * 1024
MOST_SHEETS = 50
MOST_COLUMNS = 500
LAST_ROW = 100_000
UNREADABLE, LOCKED, TOO_LARGE = 10, 11, 12

Looks = tuple[list[int], dict[tuple[int, int], int]]
"""The hidden rows, and the digits to which a format pads the number in a row and column."""


def _sheets(data: bytes) -> list[dict[str, Any]]:
    archive = ZipFile(BytesIO(data)) if data.startswith(b"PK") else None
    # The zip reader stops at each declared size, so a false one gains nothing.
    if archive and sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise MemoryError
    book = CalamineWorkbook.from_filelike(BytesIO(data))
    names = [
        each.name
        for each in book.sheets_metadata
        if each.typ == SheetTypeEnum.WorkSheet and each.visible == SheetVisibleEnum.Visible
    ]
    if len(names) > MOST_SHEETS:
        raise MemoryError
    is_xlsx = archive and xlsx.WORKBOOK in archive.namelist()
    looks = _xls_looks(data) if not archive else _xlsx_looks(archive) if is_xlsx else {}
    sheets = []
    for name in names:
        sheet = book.get_sheet_by_name(name)
        if sheet.end and sheet.end[0] >= LAST_ROW:
            raise MemoryError
        hidden, digits = looks.get(name, ([], {}))
        rows = [
            [_shown(value, digits.get((y, x), 0)) for x, value in enumerate(row[:MOST_COLUMNS], 1)]
            if row.count("") < len(row)
            else []
            for y, row in enumerate(sheet.to_python(skip_empty_area=False), 1)
        ]
        merged = {
            (y + 1, x + 1)
            for (top, x), (bottom, _) in sheet.merged_cell_ranges or ()
            for y in range(top + 1, min(bottom + 1, len(rows)))
        }
        found = {"name": name, "rows": rows, "hidden": hidden, "merged": sorted(merged)}
        sheets.append(found | {"is_xlsx": bool(is_xlsx)})
    return sheets


def _xlsx_looks(archive: ZipFile) -> dict[str, Looks]:
    styles, looks = xlsx.padded_styles(archive), {}
    for name, part in xlsx.sheet_parts(archive).items():
        xml = archive.read(part)
        if not styles and b"hidden" not in xml:
            continue
        rows = xlsx.rows_of(xlsx.parse(xml))
        hidden = [y for y, row in rows.items() if row.attributes.get("hidden") in ("1", "true")]
        digits = {
            (y, x): count
            for y, row in rows.items()
            for x, cell in xlsx.cells_of(row).items()
            if (count := styles.get(cell.attributes.get("s", "0")))
        }
        looks[name] = hidden, digits
    return looks


def _xls_looks(data: bytes) -> dict[str, Looks]:
    import xlrd  # type: ignore[import-untyped]

    try:
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, logfile=sys.stderr)
    except Exception:  # It is stricter than the reader of the values, which are what matters.
        return {}
    formats = {at: xlsx.padding(each.format_str or "") for at, each in book.format_map.items()}
    styles = [formats.get(style.format_key) for style in book.xf_list]
    return {
        sheet.name: (
            [y + 1 for y, row in sheet.rowinfo_map.items() if row.hidden],
            {
                (y + 1, x + 1): count
                for y in range(sheet.nrows if any(styles) else 0)
                for x, cell in enumerate(sheet.row(y))
                if (count := styles[cell.xf_index])
            },
        )
        for sheet in book.sheets()
    }


def _shown(value: object, digits: int) -> str:
    if isinstance(value, int | float) and not isinstance(value, bool) and value % 1 == 0:
        # Excel keeps 15 digits, and has put zeros for the rest.
        return f"{value:.2E}" if abs(value) >= 10**15 else str(int(value)).zfill(digits)
    return str(value).removesuffix(" 00:00:00")


def main() -> int:
    with suppress(ImportError, ValueError):  # Only Linux has the limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MEMORY, MEMORY))
    try:
        reply = json.dumps(_sheets(sys.stdin.buffer.read()), ensure_ascii=False).encode()
    except PasswordError:
        return LOCKED
    except MemoryError:
        return TOO_LARGE
    except BaseException as error:  # Damage shows in the zip, in the XML, or as a Rust panic.
        return TOO_LARGE if "limit exceeded" in str(error) else UNREADABLE
    if len(reply) > LARGEST_UNPACKED:
        return TOO_LARGE
    sys.stdout.buffer.write(reply)
    return 0


if __name__ == "__main__":
    sys.exit(main())
