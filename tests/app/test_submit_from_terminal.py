import json
import stat
import sys
from datetime import timedelta
from io import StringIO

import pytest

from app import cli
from app.clock import now
from app.student.client import login_file, read_address, saved_login
from engine.games import make_game
from engine.house import house_source
from tests.course import add_contest, import_roster
from tests.machine import free_port
from tests.people import commit, ok


@pytest.fixture
def nodefarm(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path))
    monkeypatch.setenv("NODEFARM_LANG", "en")
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    (tmp_path / "my.py").write_text(commit(40))
    (tmp_path / "broken.py").write_text("def decide(state):\n    print('\\x1b[2J')\n    1 / 0\n")

    def run(*arguments, typed="", terminal=False):
        monkeypatch.setattr(sys, "argv", ["nodefarm", *arguments])
        monkeypatch.setattr(sys, "stdin", StringIO(typed))
        sys.stdin.isatty = lambda: terminal
        with pytest.raises(SystemExit) as stop:
            cli.main()
        return stop.value.code or 0, "".join(capsys.readouterr())

    return run


def test_a_student_logs_in_submits_and_logs_out(site, alice, nodefarm):
    assert nodefarm("login", site.url, typed="wrong\n")[0] == 2
    typed = alice.recovery_code.lower() + "\n"
    assert nodefarm("login", site.url, typed=typed) == (0, "Signed in as Alice.\n")
    assert stat.S_IMODE(login_file().stat().st_mode) == 0o600

    code, printed = nodefarm("submit", "my.py")
    assert code == 0
    assert "144,432.05" in printed
    assert "Rank 1 of 1, with 200 points." in printed

    code, printed = nodefarm("submit", "broken.py")
    assert code == 1
    assert "Map 50001 · Round 2 · Line 3" in printed
    assert "To be graded: version 1" in printed
    assert "\x1b" not in printed

    terminal = site.person(saved_login().token)
    assert nodefarm("logout")[0] == 0
    assert terminal.get("/api/me").status_code == 401
    assert nodefarm("submit", "my.py") == (2, "Log in first: nodefarm login URL\n")


def test_a_newcomer_joins_and_a_late_file_is_not_taken(site, outsider, nodefarm):
    code, printed = nodefarm("login", f"{site.url}/contests/main/editor", "--nickname", "张三")
    recovery_code = printed.splitlines()[0].split()[-1]
    assert ok(outsider.post("/api/devices", json={"recovery_code": recovery_code}))

    site.edit_contest(deadline=now() - timedelta(seconds=1))
    code, printed = nodefarm("submit", "my.py")
    assert (code, printed[:16]) == (2, "The deadline was")
    code, printed = nodefarm("submit", "my.py", "--try", "--json")
    assert (code, json.loads(printed.splitlines()[0])["version"]) == (0, None)
    assert nodefarm("submit", "missing.py")[0] == 2


def test_a_server_that_does_not_answer_has_its_own_exit_code(nodefarm):
    code, printed = nodefarm("login", f"127.0.0.1:{free_port()}")
    assert (code, printed[:27]) == (3, "No Node Farm server answers")


@pytest.mark.parametrize(
    ("typed", "url", "contest"),
    [
        ("host:8000", "http://host:8000", ""),
        ("https://host/class1/?lang=zh", "https://host/class1", ""),
        (" https://host/class1/contests/week-3/editor ", "https://host/class1", "week-3"),
        ("http://host/account", "http://host", ""),
    ],
)
def test_an_address_is_read_as_people_paste_it(typed, url, contest):
    assert (read_address(typed).url, read_address(typed).contest) == (url, contest)


def test_the_slip_leads_to_the_contest_that_the_teacher_made(site, teacher, nodefarm):
    code = import_roster(site, teacher)[0]
    add_contest(teacher, "week-3", title="Week three")
    ok(teacher.post("/api/contests/week-3/announcements", json={"text": "Room 204 today"}))
    assert nodefarm("login", f"{site.url}/join#{code}", typed=f"{code}\nLin\n")[0] == 0
    status, printed = nodefarm("submit", "my.py")
    assert status == 0
    assert "Contest: Week three (week-3)" in printed
    assert "Announcement: Room 204 today" in printed

    add_contest(teacher, "week-4")
    status, printed = nodefarm("submit", "my.py")
    assert (status, printed.strip().split(": ")[-1]) == (2, "week-3, week-4")
    assert "(week-4)" in nodefarm("submit", "my.py", typed="nine\nweek-4\n", terminal=True)[1]


def test_a_login_from_the_first_release_is_not_tied_to_main(site, teacher, alice, nodefarm):
    login_file().parent.mkdir()
    login_file().write_text(json.dumps({"url": site.url, "contest": "main", "token": alice.token}))
    add_contest(teacher, "week-3")
    assert "(week-3)" in nodefarm("submit", "my.py")[1]


def test_the_author_of_a_held_entry_is_told(site, alice, nodefarm, tmp_path):
    site.edit_contest(parameters={"rounds": 9})
    (tmp_path / "copy.py").write_text(house_source(make_game(), "champion"))
    nodefarm("login", site.url, typed=alice.recovery_code + "\n")
    assert "plays as the withheld strategy champion" in nodefarm("submit", "copy.py")[1]
