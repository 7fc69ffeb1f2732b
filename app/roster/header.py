"""Finding the row that names a roster's columns, and which of them hold the number and the name."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice

from app.roster.sheets import Row
from engine.text import N_, BadInput

ROWS_BEFORE_HEADER = 20

# The surest titles come first: beside `学号`, a column called `ID` is only some other number.
_NUMBER = (
    "学号 學號 学生学号 学工号 学号工号 studentnumber studentno studentnum studentid",
    "学籍号 学生编号 考号 idnumber sisuserid matriculationnumber sid",
    "编号 id number",
)
_NAME = (
    "姓名 学生姓名 學生姓名 真实姓名 studentname fullname realname",
    "name 名字",
    "学生 student",
)
_GIVEN_NAME = ("名 firstname givenname",)
_FAMILY_NAME = ("姓 姓氏 lastname familyname surname",)


@dataclass(frozen=True)
class Header:
    row: int
    titles: list[str]
    number: int
    name: tuple[int, ...]
    """One column, or those of the given and the family name."""


def find_header(rows: Iterable[Row]) -> Header | None:
    for row, titles in islice(rows, ROWS_BEFORE_HEADER + 1):
        spellings = [_spellings(title) for title in titles]
        numbers, names = _columns(spellings, _NUMBER), _columns(spellings, _NAME)
        given, family = _columns(spellings, _GIVEN_NAME), _columns(spellings, _FAMILY_NAME)
        if not numbers or numbers == names or not (names or (given and family)):
            continue
        for found in (numbers, names):
            if len(found) > 1:
                raise BadInput(
                    "ambiguous_roster",
                    N_("Row %(row)s has columns that mean the same: %(titles)s. Keep only one."),
                    row=row,
                    titles=", ".join(titles[at][:40] for at in found),
                )
        return Header(row, titles, numbers[0], tuple(names) or (given[0], family[0]))
    return None


def _spellings(title: str) -> set[str]:
    """`学号 (Student ID)*` is known by either language."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", title[:80]).casefold()))
    bare = re.sub("必填|required", "", letters)
    parts = re.fullmatch(r"([^a-z]+)([a-z]+)|([a-z]+)([^a-z]+)", bare)
    # Only the Chinese half decides, or `课程名称 Name` would pass for the student's.
    return {bare, parts[1] or parts[4]} if parts else {bare}


def _columns(spellings: Sequence[set[str]], tiers: Sequence[str]) -> list[int]:
    for tier in tiers:
        if found := [at for at, each in enumerate(spellings) if not each.isdisjoint(tier.split())]:
            return found
    return []
