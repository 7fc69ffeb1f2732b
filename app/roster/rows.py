"""Telling the students of a sheet from its titles, totals, signatures, staff and test users."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from app.roster import titles as known
from app.roster.cells import ROUNDED, full_name, student_number
from app.roster.layout import Choices, Layout
from app.roster.sheets import Sheet, cell
from engine.text import N_, BadInput

LONGEST_CELL = 200

REASONS = {
    "chosen": N_("You left it out"),
    "title": N_("Above the header"),
    "header": N_("Another header"),
    "note": N_("A total, heading or note"),
    "staff": N_("Not a student's role"),
    "test_user": N_("A test user"),
    "withdrawn": N_("Has left the course"),
    "repeated": N_("Listed twice"),
}

_NOTE = re.compile(
    r"""(grand|sub|class)?(totals?|sum|count|average|mean|median|max(imum)?|min(imum)?)(score)?
    |(max(imum)?)?points(possible)?|(due)?date|signature|signed|notes?|example
    |(course)?(teacher|instructor|lecturer)|(printed|generated|exported)(on|by|at)?.*
    |page\d+.*|\d+(students|rows|records).*|\d{4}[-/.年]\d\d?[-/.月]\d\d?(\D.*|\d\d:.*)?
    |[合总小共][计計].*|共\d+.*|第\d+页.*|(总|学生)?人数.*|平均.?|最[高低].?|满分|总分|及格率
    |(任课|授课|主讲)?(教师|老师)|.*签[名字章]|备注|说明|示?例如?|.*(日期|时间)|制表人?|审核人?
    |[^:]*[^:\d]:.*""",
    re.VERBOSE,
)
_STAFF = re.compile(
    r"teach|instructor|lecturer|professor|faculty|\b(ta|staff)\b|assistant|grader|reader|tutor"
    r"|designer|builder|observer|manager|admin|owner|教师|老师|助教|管理员",
    re.IGNORECASE,
)
_STUDENT = re.compile("student|learner|学生", re.IGNORECASE)
_TEST_USER = re.compile(
    r"_previewuser\b|^(test|demo),? student$|^student,? (test|demo)$|^测试学生$", re.IGNORECASE
)
_WITHDRAWN = re.compile("dropped|withdrawn?|已?退[课选]", re.IGNORECASE)
_IDENTIFIER = re.compile(r"[!-9;-~]+|[^\s:]*\d[^\s:]*")


@dataclass
class Line:
    """A row of the sheet, or its part in one of several blocks side by side."""

    row: int
    offset: int
    number: str
    name: str
    skipped: str = ""
    """A key of `REASONS`."""
    doubt: BadInput | None = None


def lines_of(sheet: Sheet, layout: Layout, choices: Choices) -> list[Line]:
    lines, first = [], dict[str, Line]()
    role, status = (known.best(layout.titles, kind) for kind in (known.ROLE, known.STATUS))
    for line in _lines(sheet, layout):
        cells, is_kept = sheet.rows[line.row], line.row in choices.keep_rows
        if line.row in choices.skip_rows:
            line.skipped = "chosen"
        elif line.row < layout.header_row and not is_kept:
            line.skipped = "title"
        elif not is_kept:
            roles, state = (cell(cells, layout.shifted(at, line.offset)) for at in (role, status))
            line.skipped = _other_row(line, cells, layout) or _other_person(line, roles, state)
        if not line.skipped:
            line.doubt = _doubt(line, cells, sheet, layout, is_kept)
        if not line.skipped and not line.doubt:
            _compare(line, first.setdefault(line.number.casefold(), line))
        lines.append(line)
    return lines


def _lines(sheet: Sheet, layout: Layout) -> Iterator[Line]:
    """One block after the other, as the list is read."""
    columns = layout.number_column, layout.name_column, layout.family_name_column
    for offset in layout.offsets:
        shifted = [layout.shifted(column, offset) for column in columns]
        for row, cells in sheet.rows.items():
            number, name, family_name = (cell(cells, column) for column in shifted)
            if row != layout.header_row and (number or name or family_name or not offset):
                yield Line(row, offset, student_number(number), full_name(name, family_name))


def _is_note(text: str) -> bool:
    return bool(_NOTE.fullmatch(unicodedata.normalize("NFKC", text[:80]).replace(" ", "").lower()))


def _other_row(line: Line, cells: list[str], layout: Layout) -> str:
    number, name = line.number, line.name
    title = cell(layout.titles, layout.number_column)
    has_digit, has_letter = any(map(str.isdigit, number)), any(map(str.isalpha, name))
    if number and (number == title or (not has_digit and known.names(number, known.NUMBER))):
        return "header"
    if _is_note(number) or not (number or name):
        return "note"
    is_identifier = bool(_IDENTIFIER.fullmatch(number))
    if is_identifier and (has_letter or not layout.name_column):
        # A student may be called Max or Page, but has a longer number than a class has people.
        is_count = number.isdigit() and len(number) < 4 and not name.isascii()
        return "note" if (is_count or name.lower() == "total") and _is_note(name) else ""
    if len(number) > 4 and number.isascii() and is_identifier and has_digit:
        return ""  # A student without a name, which is asked about.
    first = next(filter(None, cells))
    if _is_note(first) or _is_note(name):
        return "note"
    if not has_letter:
        return "" if number.isascii() and is_identifier and has_digit else "note"
    is_heading = not number and cells == [first] and re.search(r"\d|[班组]$|^section", name.lower())
    return "note" if is_heading else ""


def _other_person(line: Line, role: str, status: str) -> str:
    if _STAFF.search(role) and not _STUDENT.search(role):
        return "staff"
    if _TEST_USER.search(line.name) and not line.number.isdigit():
        return "test_user"
    return "withdrawn" if _WITHDRAWN.fullmatch(status) else ""


def _doubt(
    line: Line, cells: list[str], sheet: Sheet, layout: Layout, is_kept: bool
) -> BadInput | None:
    values = {"row": line.row, "text": (line.number or line.name)[:40]}
    if not line.number or (layout.name_column and not line.name):
        message = N_(
            "Row %(row)s (%(text)s) needs both a student number and a name. "
            "Complete it, or leave it out."
        )
        return BadInput("incomplete_row", message, **values)
    if max(len(line.number), len(line.name)) > LONGEST_CELL:
        message = N_("Row %(row)s has a number or a name of more than %(most)s characters.")
        return BadInput("long_cell", message, row=line.row, most=LONGEST_CELL)
    if ROUNDED.fullmatch(line.number):
        message = N_(
            "In row %(row)s, a spreadsheet has rounded the student number to %(number)s. "
            "Format that column as text, and paste the numbers in again."
        )
        return BadInput("rounded_number", message, row=line.row, number=line.number)
    if is_kept:
        return None
    if len(cells) > sheet.fields.get(layout.header_row, len(cells)):
        message = N_("Row %(row)s has more cells than the header. Does a name have a comma in it?")
        return BadInput("extra_cells", message, row=line.row)
    if not _IDENTIFIER.fullmatch(line.number) and not any(map(str.isdigit, line.number)):
        message = N_("In row %(row)s, “%(text)s” is no usual number. Keep the row, or leave it out.")
        return BadInput("odd_row", message, **values)
    return None


def _compare(line: Line, first: Line) -> None:
    if first is line:
        return
    if first.name.replace(" ", "") == line.name.replace(" ", ""):
        line.skipped = "repeated"
    else:
        message = N_("Rows %(first)s and %(row)s give the number %(number)s to different names.")
        values = {"first": first.row, "row": line.row, "number": line.number}
        line.doubt = BadInput("number_twice", message, **values)
