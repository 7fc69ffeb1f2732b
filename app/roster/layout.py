"""Which row names a sheet's columns, and which of them hold the number, name and section."""

from collections.abc import Container
from dataclasses import dataclass
from functools import cached_property
from itertools import islice

from app.roster import titles as known
from app.roster.cells import REGISTERED, key, student_number
from app.roster.sheets import TOP_ROWS, Sheet, cell
from engine.text import N_, BadInput

_MOST_BLOCKS = 6
_SAMPLE = 50


@dataclass(frozen=True)
class Choices:
    """What the teacher says about a file. Rows and columns count from 1, 0 is none, and whatever
    is `None` is proposed from the file."""

    sheet: str | None = None
    header_row: int | None = None
    number_column: int | None = None
    name_column: int | None = None
    family_name_column: int | None = None
    section_column: int | None = 0
    section: str = ""
    """The section of everyone in the file."""
    skip_rows: frozenset[int] = frozenset()
    keep_rows: frozenset[int] = frozenset()


@dataclass(frozen=True)
class Layout:
    header_row: int
    titles: list[str]
    number_column: int
    name_column: int
    family_name_column: int
    section_column: int
    doubt: BadInput | None = None

    @cached_property
    def offsets(self) -> list[int]:
        """A list made for printing may go on to the right, under the same titles again."""
        number, name = (cell(self.titles, each) for each in (self.number_column, self.name_column))
        again = [
            offset
            for offset in range(1, len(self.titles))
            if number
            and cell(self.titles, self.number_column + offset) == number
            and (not name or cell(self.titles, self.name_column + offset) == name)
        ]
        return [0, *again[: _MOST_BLOCKS - 1]]

    def shifted(self, column: int, offset: int) -> int:
        """A column's twin in another block of the list. One that has none serves every block."""
        title = cell(self.titles, column)
        return column + offset if title and cell(self.titles, column + offset) == title else column


def find_layout(sheet: Sheet, choices: Choices, numbers: Container[str]) -> Layout:
    """`numbers` has the keys of those who are on the roster already."""
    row = _header_row(sheet) if choices.header_row is None else choices.header_row
    titles = sheet.rows.get(row, [])
    number, doubt = choices.number_column, None
    if number is None:
        below = [cells for at, cells in sheet.rows.items() if at > row and cells != titles]
        number, doubt = _number_column(row, titles, below, numbers)
    name, family = _name_columns(titles, number)
    if choices.name_column is not None and choices.name_column != name:
        name, family = choices.name_column, 0
    if choices.family_name_column is not None:
        family = choices.family_name_column
    section = 0 if choices.section else choices.section_column
    if section is None:
        section = known.best(titles, known.SECTION)
    if (last := max(number, name, family, section)) > sheet.width:
        raise no_column(last)
    return Layout(row, titles, number, name, family, section, doubt)


def no_column(column: int) -> BadInput:
    return BadInput("no_column", N_("The sheet has no column %(column)s."), column=column)


def _header_row(sheet: Sheet) -> int:
    """The surest of the rows above the first student, since a title row can look like a header."""
    best, best_fit, number = 0, (False, False, 0, 0), 0
    for row, cells in islice(sheet.rows.items(), TOP_ROWS):
        if best_fit[0] and cell(cells, number).isdigit():
            break
        tier, column = next(iter(known.ranked(cells, known.NUMBER)), (len(known.NUMBER), 0))
        has_name = any(_name_columns(cells, column))
        is_wide = sum(map(bool, cells)) > 1  # A note in one cell may speak of 学号 too.
        fit = has_name and bool(column), is_wide, has_name - tier, sum(map(known.is_known, cells))
        if (column or has_name) and (not best or fit > best_fit):
            best, best_fit, number = row, fit, column
    return best


def _name_columns(titles: list[str], number: int) -> tuple[int, int]:
    titles = ["" if column == number else title for column, title in enumerate(titles, 1)]
    given, family = known.best(titles, known.GIVEN_NAME), known.best(titles, known.FAMILY_NAME)
    if given and family and not known.best(titles, known.FULL_NAME):
        return given, family
    return known.best(titles, known.NAME), 0


def _number_column(
    row: int, titles: list[str], below: list[list[str]], numbers: Container[str]
) -> tuple[int, BadInput | None]:
    ranked = known.ranked(titles, known.NUMBER)[: 2 * _MOST_BLOCKS]
    ranked += [(known.BY_VALUES, at) for at in _like_numbers(titles, below)[:_MOST_BLOCKS]]
    values = {at: [student_number(cell(cells, at)) for cells in below] for _, at in ranked}

    def fit(tier: int, column: int) -> tuple[bool, bool, bool, int]:
        filled = [each for each in values[column] if each]
        counts_rows = known.names(cell(titles, column), known.ROW_OR_ID) and all(
            each == str(at) for at, each in enumerate(filled[:20], 1)
        )
        # A class keeps the kind of number that it has, or everyone would be dropped and added.
        is_in_use = not counts_rows and any(key(each) in numbers for each in filled)
        return is_in_use, bool(filled), not counts_rows, -tier

    fits = {column: fit(tier, column) for tier, column in ranked}
    best = max(fits, key=fits.__getitem__, default=0)
    rivals = [
        column
        for column in fits
        if fits[column] == fits[best]
        and values[column] != values[best]
        and (cell(titles, column) != cell(titles, best) or not _repeats_name(titles, best, column))
    ]
    doubt = BadInput(
        "ambiguous_roster",
        N_("In row %(row)s, each of these could be the student number: %(titles)s. Choose one."),
        row=row,
        titles=", ".join(cell(titles, column)[:40] for column in (best, *rivals)),
    )
    return best, doubt if rivals else None


def _like_numbers(titles: list[str], below: list[list[str]]) -> list[int]:
    """Every registrar has its own title, but all give long, distinct numbers of one length."""
    found = []
    for column, title in enumerate(titles, 1):
        values = [student_number(cell(cells, column)) for cells in below[:_SAMPLE]]
        long = [each for each in values if REGISTERED.fullmatch(each)]
        is_other = known.is_known(title) or known.names(title, known.OTHER_DIGITS)
        is_steady = len(set(map(len, long))) == 1 and not known.is_unsteady(title)
        if is_steady and not is_other and len(set(long)) == len(long) > max(1, len(values) / 2):
            found.append(column)
    return found


def _repeats_name(titles: list[str], number: int, other: int) -> bool:
    name, _ = _name_columns(titles, number)
    return not name or cell(titles, name + other - number) == cell(titles, name)
