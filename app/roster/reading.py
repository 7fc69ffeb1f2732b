"""From a file to a proposal of who is in it. What is unclear is asked, and not guessed."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property

from app.roster.layout import Choices, Layout, find_layout
from app.roster.rows import LONGEST_CELL, Line, lines_of
from app.roster.sheets import Sheet, cell, no_students, read_sheets, tidy
from engine.text import N_, BadInput

MOST_STUDENTS = 5000
COLUMNS_KEPT = 50


@dataclass(frozen=True)
class Listed:
    number: str
    name: str
    columns: dict[str, str]
    """The file's other columns, by title."""
    section: str = ""


@dataclass
class Reading:
    sheets: list[str]
    sheet: Sheet
    layout: Layout
    lines: list[Line]
    doubt: BadInput | None
    """What must be settled about the whole file. A line may have a doubt of its own."""

    @property
    def students(self) -> list[Line]:
        return [line for line in self.lines if not line.skipped]

    @cached_property
    def titles(self) -> list[str]:
        """One for each column. A second row of the header, as in 成绩 over 平时, is part of it."""
        layout, rows = self.layout, self.sheet.rows
        below = rows.get(layout.header_row + 1, []) if layout.header_row else []
        # Under a gap in the header, which a merged title leaves, and not under the students' own.
        is_merged = any(text and not cell(layout.titles, at) for at, text in enumerate(below, 1))
        if not is_merged or cell(below, layout.number_column) or cell(below, layout.name_column):
            below = []
        columns = range(1, self.sheet.width + 1)
        return [f"{cell(layout.titles, at)} {cell(below, at)}".strip() for at in columns]

    @property
    def question(self) -> BadInput | None:
        return self.doubt or next((line.doubt for line in self.lines if line.doubt), None)


def read_table(
    data: bytes, choices: Choices, numbers: Container[str] = (), needs_names: bool = True
) -> Reading:
    """`numbers` has the keys of those who are on the roster already."""
    sheets = read_sheets(data)
    names = [sheet.name for sheet in sheets]
    if choices.sheet is not None:
        if choices.sheet not in names:
            message = N_("The file has no visible sheet called “%(sheet)s”.")
            raise BadInput("no_sheet", message, sheet=choices.sheet)
        sheets = [sheets[names.index(choices.sheet)]]
    widest = max(sheets, key=lambda sheet: sheet.width)
    columns = choices.number_column, choices.name_column, choices.family_name_column
    needed = min(widest.width, max(each or 0 for each in (*columns, choices.section_column)))
    readings = [
        _read(names, sheet, choices, numbers, needs_names)
        for sheet in sheets
        if sheet.width >= needed
    ]
    lists = [({line.number for line in each.students if line.number}, each) for each in readings]
    lists = [pair for pair in lists if pair[0] and pair[1].layout.name_column] or lists
    longest, reading = max(lists, key=lambda pair: (len(pair[0]), bool(pair[1].sheet.rows)))
    if not all(listed <= longest for listed, _ in lists):
        reading.doubt = BadInput(
            "ambiguous_roster",
            N_("These sheets list different students: %(sheets)s. Choose one."),
            sheets=", ".join(each.sheet.name for _, each in lists),
        )
    return reading


def _read(
    names: list[str], sheet: Sheet, choices: Choices, numbers: Container[str], needs_names: bool
) -> Reading:
    layout = find_layout(sheet, choices, numbers)
    if not layout.number_column or (needs_names and not layout.name_column):
        message = N_(
            "No row names the columns “Student number” and “Name”, or “学号” and “姓名”. "
            "Choose them. If the text looks garbled, save the file as .xlsx or “CSV UTF-8”."
        )
        return Reading(names, sheet, layout, [], BadInput("no_header", message))
    reading = Reading(names, sheet, layout, lines_of(sheet, layout, choices), layout.doubt)
    if len(reading.students) > MOST_STUDENTS:
        message = N_("A roster has at most %(most)s students.")
        raise BadInput("too_large", message, most=MOST_STUDENTS)
    if not reading.students:
        reading.doubt = no_students()
    return reading


def listed_in(reading: Reading, section: str = "") -> list[Listed]:
    if question := reading.question:
        raise question
    layout, rows = reading.layout, reading.sheet.rows
    own = layout.number_column, layout.name_column, layout.family_name_column
    twins = {layout.shifted(at, by) for by in layout.offsets for at in own}
    others: dict[str, int] = {}
    for column, title in enumerate(layout.titles[:COLUMNS_KEPT], 1):
        if title and column not in twins:
            others.setdefault(title[:LONGEST_CELL], column)

    # A section or a team is often written once, in a cell that spans its students' rows.
    spanned: dict[tuple[int, int], str] = {}

    def text(row: int, column: int) -> str:
        return spanned.get((row, column)) or cell(rows.get(row, []), column)

    for row, column in reading.sheet.merged:
        spanned[row, column] = text(row - 1, column)

    def value(line: Line, column: int) -> str:
        return text(line.row, layout.shifted(column, line.offset))[:LONGEST_CELL]

    return [
        Listed(
            line.number,
            line.name,
            {title: value(line, column) for title, column in others.items()},
            tidy(section) or value(line, layout.section_column),
        )
        for line in reading.students
    ]
