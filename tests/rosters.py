"""Roster files, and a teacher importing them."""

from io import BytesIO

from openpyxl import Workbook

from tests.people import ok

ROWS = [
    ["学号", "姓名", "班级"],
    ["007", "张三丰", "一班"],
    ["202301011234", "欧阳娜娜", "二班"],
    ["A12", "Zoë O'Neil", "一班"],
]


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


def send_roster(teacher, rows=ROWS, preview=False):
    method, path = ("POST", "/api/roster/preview") if preview else ("PUT", "/api/roster")
    data = rows if isinstance(rows, bytes) else csv_text(rows).encode()
    return teacher.request(method, path, files={"file": ("名册.csv", data)})


def students(teacher):
    return {row["student"]["number"]: row["student"] for row in ok(teacher.get("/api/roster"))}


def enrol(teacher, rows=ROWS):
    """Import a roster, and return the join codes by student number."""
    ok(send_roster(teacher, rows))
    return {number: student["join_code"] for number, student in students(teacher).items()}


def player_id(teacher, nickname):
    players = (row["player"] for row in ok(teacher.get("/api/players")))
    return next(player["id"] for player in players if player["nickname"] == nickname)


def logged(teacher):
    """The log's sentences, oldest first."""
    return [action["message"] for action in reversed(ok(teacher.get("/api/log")))]
