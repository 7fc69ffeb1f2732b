import re
from io import BytesIO
from zipfile import ZipFile

import pytest
import xlsxwriter
from openpyxl import load_workbook
from openpyxl.styles import Font

from app.exports.filled import filled_file, to_paste
from app.exports.gradebook import Roster, Target, fill, match
from app.exports.scores import scores_by_number
from app.roster.layout import Choices
from app.roster.reading import read_table
from app.store.tables import Student
from engine.text import BadInput
from tests.people import commit, ok, refusal
from tests.rosters import OLD_XLS, as_bytes, enrol, workbook

ROSTER = Roster(
    [
        Student(number="007", name="Nora Quist", columns={"Email": "nq@example.edu"}),
        Student(number="20310107", name="韩一舟", columns={}),
        Student(number="20310200", name="Jo Bell", columns={}),
    ]
)
SCORES = {"007": 87.5, "20310107": 60.0, "20310200": None}


def planned(data, **target):
    reading = read_table(data, Choices(), ROSTER.loose, needs_names=False)
    return reading, fill(reading, match(reading, ROSTER, SCORES), Target(**target))


def filled(file, **target):
    return filled_file(as_bytes(file), *planned(as_bytes(file), **target))


# In each file, {before|after} is what changes.
ROUND_TRIPS = {
    "Canvas, in a column of 20 points": (
        "Student,ID,SIS User ID,Section,Farm (7),Current Score\n,,,,Manual Posting,\n"
        '    Points Possible,,,,20.00,(read only)\n"Quist, Nora",51,007,A,{3.00|17.5},15\n'
        '"Bell, Jo",52,20310200,A,EX,\n"Student, Test",59,,A,,\n',
        "utf-8-sig",
        {"column": 5},
    ),
    "Canvas, in a new column": (
        "Student,ID,SIS User ID,Section{|,Farm}\r\n,,,{|,}\r\n    Points Possible,,,{|,100}\r\n"
        '"Quist, Nora",51,007,A{|,87.5}\r\n"Other, An",52,20319999,A{|,}',
        "utf-8",
        {"new_column": "Farm"},
    ),
    "Canvas with decimal commas": (
        "Student;ID;SIS User ID;Farm (7)\nPoints Possible;;;10,00\nQuist, Nora;51;7;{|8,75}\n",
        "utf-8",
        {"column": 4},
    ),
    "Moodle, by e-mail address": (
        '"First name","Last name","ID number","Email address","Assignment: Farm (Real)"\n'
        "Nora,Quist,,NQ@example.edu,{-|43.75}\n",
        "utf-8",
        {"column": 5, "out_of": 50},
    ),
    "Moodle's grading worksheet": (
        'Identifier,"Full name","Email address","Feedback comments",Grade,"Maximum Grade"\n'
        '"Participant 8","Nora Quist",nq@example.edu,"Good,\r\n""very"" good",{|35},40.00\n',
        "utf-8-sig",
        {"column": 5},
    ),
    "Blackboard, with its column's id": (
        '\ufeff"Last Name"\t"First Name"\t"Student ID"\t"Farm [Total Pts: 10 Score] ¦4471"\r\n'
        '"Quist"\t"Nora"\t"007"\t"{|8.75}"\r\n',
        "utf-16-le",
        {"column": 4},
    ),
    "Blackboard, in a new column": (
        '\ufeff"姓氏","名字","学号"{|,"农场, ""一"""}\r\n"韩","一舟","20310107"{|,"60"}\r\n',
        "utf-16-be",
        {"new_column": '农场, "一"'},
    ),
    "Brightspace, before its last column": (
        "OrgDefinedId,{|Farm Points Grade <Numeric MaxPoints:100>,}End-of-Line Indicator\r\n"
        "#007,{|87.5,}#\r\n",
        "utf-8-sig",
        {"new_column": "Farm"},
    ),
    "a registrar's blocks": (
        "成绩登记表\r学号,姓名,实验(20分),学号,姓名,实验(20分)\r"
        '="007",Nora,{|17.5},\t20310107,韩一舟{|,12}\r\r教师签名：\r',
        "gbk",
        {"column": 3},
    ),
    "a registrar's web page": (
        "<table>\n<tr><td rowspan=2>一班<td>学号<td>姓名<td>成绩</tr>\n"
        "<tr><td>20310107</td><td>韩一舟</td><td class=x>{&nbsp;|60}</td></tr></table>",
        "gbk",
        {"column": 4},
    ),
    "a web page with a new column": (
        "<table><tr><th>ID</th>{|<td>a&lt;b</td>}</tr><tr><td>007{|<td>87.5</td>}</table>",
        "utf-8",
        {"new_column": "a<b"},
    ),
    "Excel's Western CSV": ("ID;Name;Note\n007;Zoë;{|87.5}", "cp1252", {"column": 3}),
}


@pytest.mark.parametrize("layout", ROUND_TRIPS)
def test_only_the_scores_change(layout):
    text, encoding, target = ROUND_TRIPS[layout]
    before, after = (
        re.sub(r"{(.*?)\|(.*?)}", side, text).replace("¦", "|").encode(encoding)
        for side in (r"\1", r"\2")
    )
    assert filled(before, **target) == after


def dressed(book):
    sheet = book.worksheets[0]
    sheet.merge_cells("A1:E1")
    sheet["E2"].font, sheet["D3"].number_format = Font(bold=True), "0.0"


CHAOXING = [
    ["线下成绩"],
    ["序号", "学生姓名", "学号/工号", "成绩", "总评"],
    [1, "Nora", "007", 1, "=D3/2"],
    [2, "韩一舟", 20310107, None, "=D4/2"],
    [3, "Jo", "20310200", "缓考"],
]
BOOK = workbook(CHAOXING, [["说明", "=Sheet!D3"]], change=dressed)


def values(data):
    return [[list(row) for row in sheet.values] for sheet in load_workbook(BytesIO(data))]


def test_a_workbook_keeps_its_other_sheets_formats_and_formulas():
    after, expected = filled(BOOK, column=4), values(BOOK)
    expected[0][2][3], expected[0][3][3] = 87.5, 60
    assert values(after) == expected
    assert load_workbook(BytesIO(after)).active["D3"].number_format == "0.0"
    old, new = ZipFile(BytesIO(BOOK)), ZipFile(BytesIO(after))
    assert new.namelist() == old.namelist()
    changed = {name for name in old.namelist() if old.read(name) != new.read(name)}
    assert all("worksheets/" in name or name == "xl/workbook.xml" for name in changed)


def test_a_new_column_in_a_workbook_has_a_title_like_its_neighbour():
    sheet = load_workbook(BytesIO(filled(BOOK, new_column="<农场>")), read_only=True).active
    assert [row[5] for row in sheet.values] == [None, "<农场>", 87.5, 60, None]
    assert sheet["F2"].font.bold


def test_a_total_does_not_keep_its_old_result():
    with xlsxwriter.Workbook(file := BytesIO()) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["学号", "成绩", "总评"])
        sheet.write_formula("A2", '="007"', value="007")
        sheet.write_formula("C2", "=B2+5", value=5)
    after = load_workbook(BytesIO(filled(file.getvalue(), column=2)), data_only=True)
    assert list(after.active.values)[1] == ("007", 87.5, None)


def test_an_old_xls_gets_a_column_to_paste():
    assert to_paste(*planned(OLD_XLS, new_column="Farm")) == {"D1": ["Farm", "87.5"]}
    with pytest.raises(BadInput, match=r"save it as \.xlsx"):
        filled(OLD_XLS, new_column="Farm")


def merged(book):
    book.worksheets[0].merge_cells("D3:D4")


@pytest.mark.parametrize(
    ("file", "target", "words"),
    [
        (BOOK, {"column": 5}, "E3 holds a formula"),
        (
            workbook(CHAOXING, change=merged),
            {"column": 4},
            "row 4, that column is part of a merged",
        ),
        ("ID,Name\n007,Nora", {"column": 2}, "cannot take scores"),
        ("Student,ID,All\nPoints Possible,,(read only)\nNora,007,", {"column": 3}, "cannot take"),
        ("ID,Name\n007,Nora", {}, "Choose a column"),
        ("ID,Name\n007,Nora", {"new_column": "=1+1"}, "for a formula"),
        ("ID,Name,Lab\n007,Nora,", {"new_column": "Lab"}, "already"),
        ("ID,Name,Lab\n007,Nora,\n007,Jo,", {"column": 3}, "different names"),
        ("ID,Name,Lab\n007,Quist, Nora,4", {"column": 3}, "more cells"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_score_that_would_do_harm_is_not_written(file, target, words):
    with pytest.raises(BadInput, match=words):
        filled(file, **target)


def test_the_teacher_gets_the_file_back_and_hears_who_did_not_match(site, teacher):
    codes = enrol(teacher, "学号,姓名\n007,甲\n008,乙\n009,丙")
    site.player("Ann", code=codes["007"]).submit(commit(40))
    run = teacher.official_run(maps=3)["id"]
    score, path = scores_by_number(site.db, run), f"/api/runs/{run}/gradebook"
    sheet = "学号,姓名,成绩\n007,戊,\n008,乙,\n010,丁,5\n"
    sent = {"files": {"file": ("成绩.csv", sheet.encode("gbk"))}, "data": {"column": 3}}
    proposal = ok(teacher.post(f"{path}/proposal", **sent))
    lists = "not_on_roster", "not_in_sheet", "other_name"
    assert [[who["number"] for who in proposal[name]] for name in lists] == [
        ["010"],
        ["009"],
        ["007"],
    ]
    assert len(proposal["no_grade"]) == [score["007"], score["008"]].count(None)
    rows = teacher.post(path, **sent).content.decode("gbk").splitlines()
    assert float(rows[1].removeprefix("007,戊,")) == round(score["007"], 2) > 0
    assert rows[3] == "010,丁,5"
    sent["files"] = {"file": ("a.csv", "学号,姓名,成绩\n1,己,")}
    assert refusal(teacher.post(path, **sent)) == (422, "no_match")
