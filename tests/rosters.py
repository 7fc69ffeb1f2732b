"""Roster files, and a teacher importing them."""

from io import BytesIO
from pathlib import Path

from openpyxl import Workbook

from app.roster.layout import Choices
from app.roster.reading import listed_in, read_table
from tests.people import ok

ROWS = [
    ["学号", "姓名", "班级"],
    ["007", "张三丰", "一班"],
    ["202301011234", "欧阳娜娜", "二班"],
    ["A12", "Zoë O'Neil", "一班"],
]
OLD_XLS = (Path(__file__).parent / "app" / "roster.xls").read_bytes()
"""`ROWS` as LibreOffice saves them, with 007 a formatted number and row 3 hidden."""


def csv_text(rows=ROWS, separator=","):
    return "".join(separator.join(row) + "\r\n" for row in rows)


def workbook(*sheets, change=lambda book: None):
    book = Workbook()
    book.remove(book.active)
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := BytesIO())
    return file.getvalue()


def read(data, **choices):
    return listed_in(read_table(as_bytes(data), Choices(**choices)))


def as_bytes(file):
    """Of a file given as bytes, text or rows."""
    file = csv_text(file) if isinstance(file, list) else file
    return file.encode() if isinstance(file, str) else file


def send_roster(teacher, rows=ROWS, preview=False, **choices):
    method, path = ("POST", "/api/roster/preview") if preview else ("PUT", "/api/roster")
    return teacher.request(method, path, files={"file": ("名册.csv", as_bytes(rows))}, data=choices)


def students(teacher):
    return {row["student"]["number"]: row["student"] for row in ok(teacher.get("/api/roster"))}


def enrol(teacher, rows=ROWS, **choices):
    """Import a roster, and return the join codes by student number."""
    ok(send_roster(teacher, rows, **choices))
    return {number: student["join_code"] for number, student in students(teacher).items()}


def player_id(teacher, nickname):
    players = (row["player"] for row in ok(teacher.get("/api/players")))
    return next(player["id"] for player in players if player["nickname"] == nickname)
