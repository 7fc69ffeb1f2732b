"""Which cells of a teacher's own gradebook get which scores, and who did not match."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.roster import titles as known
from app.roster.cells import key
from app.roster.layout import no_column
from app.roster.reading import Reading
from app.roster.rows import Line
from app.roster.sheets import cell, tidy
from app.roster.unpacking import MOST_COLUMNS
from app.store.tables import Student
from engine.text import N_, BadInput

Cells = dict[tuple[int, int], str | float]
"""By row and column."""

_AMOUNT = r"(\d{1,6}(?:[.,]\d+)?)"
_MOST_IN_TITLE = re.compile(
    rf"Total Pts: {_AMOUNT}|MaxPoints:{_AMOUNT}|满分[:：]? ?{_AMOUNT}|[(（]{_AMOUNT} ?分[)）]"
    rf"|总分[:：] ?{_AMOUNT}|\[{_AMOUNT}\]$|out of {_AMOUNT}",
    re.IGNORECASE,
)
_MOST_ROW = re.compile(r"(max(imum)? )?points( possible)?|满分", re.IGNORECASE)
_MOST_COLUMN = re.compile(r"max(imum)? (grade|points)|最高成绩|满分", re.IGNORECASE)
_LAST_IN_BRIGHTSPACE = "End-of-Line Indicator"


@dataclass(frozen=True)
class Target:
    column: int | None = None
    new_column: str = ""
    """The title of a column to add."""
    out_of: float | None = None


@dataclass(frozen=True)
class Match:
    line: Line
    student: Student
    score: float | None
    """From 0 to 100."""

    @property
    def has_other_name(self) -> bool:
        """In any order, since one system writes `Varga, Ilka` where another has `Ilka Varga`."""
        names = self.line.name, self.student.name
        first, second = (sorted(filter(str.isalnum, name.casefold())) for name in names)
        return bool(first) and first != second


@dataclass
class Matching:
    matches: list[Match] = field(default_factory=list)
    not_on_roster: list[Line] = field(default_factory=list)
    not_in_sheet: list[Student] = field(default_factory=list)


@dataclass(frozen=True)
class Filling:
    column: int
    is_new: bool
    out_of: float
    cells: Cells


class Roster:
    """Finds a student by number, or by an e-mail address or user name that the roster has too."""

    def __init__(self, students: Sequence[Student]) -> None:
        self.students = students
        self.exact = {student.number.casefold(): student for student in students}
        self.loose: dict[str, list[Student]] = defaultdict(list)
        for student in students:
            columns = student.columns.items()
            accounts = [text for title, text in columns if known.names(title, known.ACCOUNT)]
            for each in {key(text.lstrip("#")) for text in (student.number, *accounts) if text}:
                self.loose[each].append(student)

    def find(self, number: str) -> Student | None:
        alike = self.loose.get(key(number), [])
        return self.exact.get(number.casefold()) or (alike[0] if len(alike) == 1 else None)


def match(reading: Reading, roster: Roster, scores: Mapping[str, float | None]) -> Matching:
    found = Matching()
    lines = [line for line in reading.lines if line.skipped in ("", "repeated")]
    for line in lines:
        # Cells that have slipped, or a number that two people share, would misplace a score.
        if line.doubt and line.doubt.code in ("extra_cells", "number_twice"):
            raise line.doubt
        if student := roster.find(line.number):
            found.matches.append(Match(line, student, scores.get(student.number)))
        else:
            found.not_on_roster.append(line)
    seen = {each.student.number for each in found.matches}
    found.not_in_sheet = [
        student for student in roster.students if not student.dropped and student.number not in seen
    ]
    return found


def fill(reading: Reading, matching: Matching, target: Target) -> Filling:
    title = tidy(target.new_column)
    if bool(title) == bool(target.column):
        raise BadInput("no_target", N_("Choose a column for the scores, or name a new one."))
    most_row = _most_row(reading)
    cells: Cells = {}
    if target.column:
        _check_column(reading, column := target.column)
        out_of = target.out_of or _stated_most(reading, column, most_row) or 100
    else:
        out_of = target.out_of or 100
        column, title = _new_column(reading, title, out_of)
        if reading.layout.header_row:
            cells[reading.layout.header_row, column] = title
        if most_row:
            cells[most_row, column] = out_of
    for each in matching.matches:
        if each.score is not None:
            place = each.line.row, reading.layout.shifted(column, each.line.offset)
            cells[place] = round(each.score * out_of / 100, 2)
    return Filling(column, not target.column, out_of, cells)


def _most_row(reading: Reading) -> int:
    """Canvas's `Points Possible`, or its like."""
    notes = (line.row for line in reading.lines if line.skipped in ("note", "title"))
    rows = reading.sheet.rows
    return next((row for row in notes if _MOST_ROW.fullmatch(next(filter(None, rows[row])))), 0)


def _stated_most(reading: Reading, column: int, most_row: int) -> float | None:
    rows = reading.sheet.rows
    stated = [cell(rows.get(most_row, []), column)]
    if in_title := _MOST_IN_TITLE.search(reading.titles[column - 1]):
        stated.append(next(filter(None, in_title.groups())))
    if _MOST_COLUMN.fullmatch(cell(reading.titles, column + 1)):
        beside = Counter(cell(rows[line.row], column + 1) for line in reading.students)
        stated += [text for text, _ in beside.most_common(1)]
    amounts = (float(text.replace(",", ".")) for text in stated if re.fullmatch(_AMOUNT, text))
    return next(filter(None, amounts), None)


def _check_column(reading: Reading, column: int) -> None:
    layout, title = reading.layout, cell(reading.titles, column)
    if column > reading.sheet.width:
        raise no_column(column)
    own = layout.number_column, layout.name_column, layout.family_name_column
    is_twin = any(cell(layout.titles, column - by) == title for by in layout.offsets[1:])
    is_locked = cell(reading.sheet.rows.get(_most_row(reading), []), column) == "(read only)"
    is_personal = known.is_known(title) or title == _LAST_IN_BRIGHTSPACE
    if column in own or is_personal or is_locked or (title and is_twin):
        message = N_("“%(title)s” cannot take scores. Choose another column.")
        raise BadInput("bad_target", message, title=title[:80])
    if len(layout.offsets) > 1 and layout.shifted(column, layout.offsets[-1]) == column:
        raise _in_blocks()


def _new_column(reading: Reading, title: str, out_of: float) -> tuple[int, str]:
    if len(reading.layout.offsets) > 1:
        raise _in_blocks()
    if title.startswith(("=", "+", "-", "@")):
        message = N_("A spreadsheet would take that title for a formula. Start it with a letter.")
        raise BadInput("bad_title", message)
    if title in reading.titles:
        message = N_("The sheet has a column “%(title)s” already. Choose it from the list.")
        raise BadInput("bad_title", message, title=title)
    if (width := reading.sheet.width) >= MOST_COLUMNS:
        raise no_column(width + 1)
    if reading.titles[-1] == _LAST_IN_BRIGHTSPACE and reading.sheet.separator:
        return width, f"{title} Points Grade <Numeric MaxPoints:{out_of:g}>"
    return width + 1, title


def _in_blocks() -> BadInput:
    return BadInput(
        "bad_target",
        N_("This list is in blocks side by side. Choose a column that every block has."),
    )
