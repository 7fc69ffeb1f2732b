"""What a column's title says that it holds. This only makes the proposal: the teacher decides."""

import re
import unicodedata
from functools import lru_cache

Kind = tuple[re.Pattern[str], ...]
"""The titles of one kind of column, the surest first."""


def _kind(*tiers: str) -> Kind:
    return tuple(re.compile("|".join(tier.split())) for tier in tiers)


_OF_OTHERS = "(?!.*(教师|老师|家长|导师|队友|组长|辅导员|拼音|英文))"
_EMAIL = "(student|school|campus|primary)?e?mail(address)?  (电子)?(邮箱|邮件)(地址)?"
_LOGIN = "username login(id|name)? netid 用户名 账号 帐号"
_ROW_OR_ID = "编号 id number"

# The registrar's number comes first, and a learning platform's own comes after any other.
NUMBER = _kind(
    "(学生)?学号(工号)? 學號 学工号 工号学号 (student)?sis(user)?id orgdefinedid "
    "matric(ulation)?(number|no)",
    "student(id)?(number|no|num|id) 学生id",
    "学籍号 学生编号 考号 idnumber sid",
    f"{_OF_OTHERS}.*(学号|學號|studentid|studentnumber).*",
    "sisloginid userid",
    _ROW_OR_ID,
    "(?!)",  # The place of a column that is known by its values alone.
    _EMAIL,
    _LOGIN,
)
BY_VALUES = len(NUMBER) - 3
OTHER_DIGITS = _kind(
    ".*(phone|mobile|tel|qq|date|birth|time|zip|canvas|手机|电话|联系|日期|生日|证).*"
)
ROW_OR_ID = _kind(_ROW_OR_ID)
ACCOUNT = _kind(_EMAIL, _LOGIN, "sisloginid")
FULL_NAME = _kind("(学生|學生|真实)?姓名 氏名 (student|full|real)name")
NAME = FULL_NAME + _kind("name 名字", "学生 student", f"{_OF_OTHERS}.*(姓名|yourname|fullname).*")
GIVEN_NAME = _kind(
    "名 (student|legal)?(first|given|fore)(middle)?(names?)? vorname prénom", "name 名字"
)
FAMILY_NAME = _kind("姓 姓氏 (student|legal)?(last|family|sur)(name)? nachname nom")
SECTION = _kind("(class)?section(s|name)? 教学班(级|名称|号)?", "(行政)?班级?(名称)? 班級")
ROLE = _kind("(course|user)?roles? 角色 身份")
STATUS = _kind("(enroll?ment)?status (选课|修读)?状态")
UNSTEADY = _kind("序号? 序號 no sn 行号 lastaccess 上次访问 lastdownloadedfromthiscourse")
"""These differ in every export, though no student has changed."""


@lru_cache(maxsize=4096)
def _spellings(title: str) -> frozenset[str]:
    """`学号 (Student ID)*` is known by either language."""
    letters = "".join(filter(str.isalnum, unicodedata.normalize("NFKC", title).casefold()))
    bare = re.sub("必填|required", "", letters)
    parts = re.fullmatch(r"([^a-z]+)([a-z]+)|([a-z]+)([^a-z]+)", bare)
    # Only the Chinese half decides, or `课程名称 Name` would pass for the student's.
    return frozenset({bare, parts[1] or parts[4]} if parts else {bare})


def tier(title: str, kind: Kind) -> int | None:
    spellings = _spellings(title[:80])
    return next((at for at, each in enumerate(kind) if any(map(each.fullmatch, spellings))), None)


def names(title: str, kind: Kind) -> bool:
    return tier(title, kind) is not None


def ranked(titles: list[str], kind: Kind) -> list[tuple[int, int]]:
    """The tier and the column of each title of this kind, the surest first."""
    tiers = ((tier(title, kind), column) for column, title in enumerate(titles, 1) if title)
    return sorted((at, column) for at, column in tiers if at is not None)


def best(titles: list[str], kind: Kind) -> int:
    return next((column for _, column in ranked(titles, kind)), 0)


def is_known(title: str) -> bool:
    return bool(title) and names(title, NUMBER + NAME + GIVEN_NAME + FAMILY_NAME + SECTION)


def is_unsteady(title: str) -> bool:
    return title == "#" or names(title, UNSTEADY)
