"""From a roster file to its students. What is unclear is refused, with its row and its mend."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass

from app.roster import sheets
from app.roster.header import Header, find_header
from app.roster.sheets import Row
from engine.text import N_, BadInput

MOST_STUDENTS = 5000
LONGEST_CELL = 200


@dataclass(frozen=True)
class Listed:
    number: str
    name: str
    columns: dict[str, str]
    """The file's other columns, by title."""


def read_roster(data: bytes) -> list[Listed]:
    sheets.check_file(data)
    if sheets.is_workbook(data):
        found, is_sure = _in_workbook(data), True
    else:
        text, is_sure = sheets.read_text(data)
        found = _in_text(text)
    if found is None:
        raise BadInput(
            "no_header",
            N_(
                "No row names the columns. Above the students, put a row with "
                "“Student number” and “Name”, or “学号” and “姓名”."
            ),
        )
    header, rows = found
    if not (students := _students(header, rows)):
        raise BadInput("empty_roster", N_("The file lists no students."))
    # A Chinese title that was recognised has proved the encoding.
    in_doubt = not is_sure and header.titles[header.name[0]].isascii()
    for student in students if in_doubt else ():
        if _looks_garbled(student.name):
            raise BadInput(
                "unclear_encoding",
                N_(
                    "The name of student %(number)s reads as “%(name)s”, so the file's "
                    "encoding is unclear. Save it as .xlsx or “CSV UTF-8”."
                ),
                number=student.number,
                name=student.name,
            )
    return students


def _looks_garbled(name: str) -> bool:
    """In the wrong encoding, Müller reads as M黮ler, and 谢英 as two Cyrillic letters."""
    for word in re.split(r"[ -@·]", unicodedata.normalize("NFC", name)):
        alphabets = {unicodedata.name(letter, "CJK").split()[0] for letter in word}
        if len(alphabets) > 1 or (len(name) <= 3 and alphabets - {"LATIN", "CJK"}):
            return True
    return False


def _in_text(text: str) -> tuple[Header, Iterable[Row]] | None:
    """The separator is the one with which the header can be read."""
    for separator in sheets.SEPARATORS:
        if separator in text and (header := find_header(sheets.text_rows(text, separator))):
            return header, sheets.text_rows(text, separator)
    return None


def _in_workbook(data: bytes) -> tuple[Header, Iterable[Row]] | None:
    rosters = {
        title: (header, rows)
        for title, rows in sheets.workbook_sheets(data).items()
        if (header := find_header(rows))
    }
    if len(rosters) > 1:
        raise BadInput(
            "ambiguous_roster",
            N_(
                "Several sheets list students: %(sheets)s. "
                "Put everyone on one sheet, and delete the others."
            ),
            sheets=", ".join(rosters),
        )
    return next(iter(rosters.values()), None)


def _students(header: Header, rows: Iterable[Row]) -> list[Listed]:
    first: dict[str, tuple[int, Listed]] = {}
    for row, cells in rows:
        # A list made for printing repeats its header on each page.
        if row <= header.row or cells == header.titles:
            continue
        if (student := _student(header, row, cells)) is None:
            continue
        earlier_row, earlier = first.setdefault(student.number.casefold(), (row, student))
        if earlier.name != student.name:
            raise BadInput(
                "number_twice",
                N_("Rows %(first)s and %(row)s give the number %(number)s to different names."),
                first=earlier_row,
                row=row,
                number=student.number,
            )
        if len(first) > MOST_STUDENTS:
            raise BadInput(
                "too_large", N_("A roster has at most %(most)s students."), most=MOST_STUDENTS
            )
    return [student for _, student in first.values()]


def _student(header: Header, row: int, cells: list[str]) -> Listed | None:
    if any(cells[len(header.titles) :]):
        raise BadInput(
            "extra_cells",
            N_("Row %(row)s has more cells than the header. Does a name have a comma in it?"),
            row=row,
        )
    cells = cells + [""] * (len(header.titles) - len(cells))
    number, name = cells[header.number], _full_name([cells[at] for at in header.name])
    if not number and not name:
        return None
    if not number or not name:
        raise BadInput(
            "incomplete_row",
            N_(
                "Row %(row)s (%(text)s) needs both a student number and a name. "
                "Complete or delete it."
            ),
            row=row,
            text=(number or name)[:40],
        )
    if len(number) > LONGEST_CELL or len(name) > LONGEST_CELL:
        raise BadInput(
            "long_cell",
            N_("Row %(row)s has a number or a name of more than %(most)s characters."),
            row=row,
            most=LONGEST_CELL,
        )
    columns = {
        title[:LONGEST_CELL]: cell[:LONGEST_CELL]
        for at, (title, cell) in enumerate(zip(header.titles, cells, strict=False))
        if title and at != header.number and at not in header.name
    }
    return Listed(_number(row, number), name, columns)


def _full_name(parts: list[str]) -> str:
    """A Chinese family name comes first, with no space."""
    if all(unicodedata.east_asian_width(letter) == "W" for part in parts for letter in part):
        return "".join(reversed(parts))
    return " ".join(filter(None, parts))


def _number(row: int, cell: str) -> str:
    """A student number is text. This undoes what spreadsheets do to one, where that can be done."""
    number = unicodedata.normalize("NFKC", cell)
    if kept_as_text := re.fullmatch(r"""="(.+)"|'(.+)""", number):
        return kept_as_text[1] or kept_as_text[2]
    if scientific := re.fullmatch(r"(\d(?:[.,]\d+)?)[eE]\+(\d+)", number):
        digits = re.sub("[.,]", "", scientific[1])
        if len(digits) == int(scientific[2]) + 1:
            return digits
        raise BadInput(
            "rounded_number",
            N_(
                "In row %(row)s, a spreadsheet has rounded the student number to %(number)s. "
                "Format that column as text, and paste the numbers in again."
            ),
            row=row,
            number=number,
        )
    if re.fullmatch(r"[1-9]\d{0,2}([, ]\d{3})+([.,]00?)?", number):
        number = re.sub(r"[, ](?=\d{3})", "", number)
    return whole[1] if (whole := re.fullmatch(r"(\d+)[.,]00?", number)) else number
