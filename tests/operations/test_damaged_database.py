"""A database that is damaged or gone is never passed off as the class."""

import shutil
import signal
import subprocess

import pytest

from tests.disks import damage, leave_in_journal, sql
from tests.machine import eventually, program
from tests.people import commit, ok, refusal
from tests.process import NODEFARM, ServerProcess, environment, nodefarm
from tests.release import pinned


@pytest.fixture
def released(tmp_path):
    shutil.unpack_archive(pinned.BACKUP, tmp_path / "class")
    (tmp_path / "class" / "lock").touch()
    return tmp_path / "class"


def refused_start(data, **settings):
    command = [NODEFARM, "serve", "--data", data, "--port", "0"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, env=environment(**settings), text=True, **pipes) as server:
        if greeting := server.stdout.readline():
            server.terminate()
        said = server.stderr.read()
    assert (greeting, server.returncode) == ("", 2), said
    assert "Traceback" not in said
    return said


def killed_at(call, number, *arguments):
    """Run a command, and kill it as it makes a system call for the `number`th time."""
    tracer = [program("strace"), "-o", "/dev/null", "-e", f"trace={call}"]
    tracer += ["-e", f"inject={call}:signal=KILL:when={number}"]
    command = [*tracer, "setpriv", "--pdeathsig=KILL", NODEFARM, *map(str, arguments)]
    done = subprocess.run(command, env=environment(), capture_output=True, timeout=120)
    assert done.returncode in (0, -signal.SIGKILL), done.stderr
    return done.returncode != 0


def test_a_damaged_database_is_not_backed_up(released, tmp_path):
    damage(released / "nodefarm.db", "device")
    made = nodefarm("backup", tmp_path / "class.zip", "--data", released)
    assert made.returncode == 2
    assert f"{released / 'nodefarm.db'} is damaged" in made.stderr
    assert list(tmp_path.iterdir()) == [released]


@pytest.mark.parametrize("table", ["classrecord", "submission"])
def test_a_damaged_database_is_refused_at_the_start(released, table):
    damage(released / "nodefarm.db", table)
    assert "is damaged" in refused_start(released)


def test_damage_to_the_schemas_own_text_is_refused_too(released):
    database = released / "nodefarm.db"
    database.write_bytes(database.read_bytes().replace(b"CREATE TABLE run", b"CRE\xffTE TABLE run"))
    assert "is damaged" in refused_start(released)


def test_damage_is_told_everywhere_and_the_named_backup_mends_it(tmp_path):
    with ServerProcess(tmp_path, judges=1) as server:
        alice, teacher = server.person().join("Alice"), server.teacher()
        alice.submit(commit(5))
        ok(teacher.publish(teacher.official_run(maps=1)["id"]))
        (good,) = eventually(lambda: list(tmp_path.glob("backups/*-publication-1.zip")))
        cut = good.with_name(f"9{good.name}")
        cut.write_bytes(good.read_bytes()[:-100])

        damage(tmp_path / "nodefarm.db", "device")
        for language, words in (("en", "is damaged"), ("zh", "已损坏")):
            alice.headers["Accept-Language"] = language
            for path, kind in (("/", "html"), ("/api/me", "json"), ("/healthz", "json")):
                reply = alice.get(path)
                assert (reply.status_code, kind in reply.headers["content-type"]) == (503, True)
                assert words in reply.text
                assert f"backups/{good.name}" in reply.text
                assert str(tmp_path) not in reply.text
        edit = server.person().post("/api/players", json={"nickname": "Bob"})
        assert refusal(edit) == (503, "bad_database")
    assert "Traceback" not in server.log

    command = refused_start(tmp_path).split("nodefarm ")[-1].split()
    assert command[:2] == ["restore", str(good)]
    assert nodefarm(*command).returncode == 0
    with server:
        assert ok(alice.get("/api/contests/main/standings"))["entries"][0]["nickname"] == "Alice"


def test_a_database_deleted_under_the_server_takes_no_more_uploads(tmp_path):
    with ServerProcess(tmp_path, judges=1) as server:
        alice = server.person().join("Alice")
        (tmp_path / "nodefarm.db").unlink()
        assert refusal(alice.get("/healthz")) == (503, "bad_database")
        assert refusal(alice.upload(commit(5))) == (503, "bad_database")
    assert "held a class" in refused_start(tmp_path)


@pytest.mark.parametrize("loss", ["missing", "empty"])
def test_a_folder_that_lost_its_database_starts_no_new_class(released, loss):
    (released / "teacher-token").unlink()  # As when the token comes from the environment.
    (released / "nodefarm.db").unlink()
    if loss == "empty":
        (released / "nodefarm.db").touch()
    assert "nodefarm restore" in refused_start(released)
    assert "曾有一个班级" in refused_start(released, lang="zh")
    assert nodefarm("restore", pinned.BACKUP, "--data", released).returncode == 0
    assert sql(released / "nodefarm.db", "SELECT id FROM player")


def test_a_first_start_that_is_killed_again_and_again_still_starts(tmp_path):
    for call, number in (("flock", 1), ("fdatasync", 3), ("fdatasync", 6), ("/^rename", 1)):
        assert killed_at(call, number, "serve", "--data", tmp_path, "--port", 0)
    with ServerProcess(tmp_path, judges=1) as server:
        assert server.person().board()["entries"] == []


@pytest.mark.parametrize("call", ["/^rename", "/^unlink"])
def test_a_killed_restore_leaves_the_old_class_or_the_new(released, tmp_path, call):
    ((new,),) = sql(released / "nodefarm.db", "SELECT tag FROM classrecord")
    leave_in_journal(released / "nodefarm.db", "UPDATE classrecord SET tag = 'old'")
    seen, killed = [], True
    while killed:
        folder = shutil.copytree(released, tmp_path / f"try-{len(seen)}")
        arguments = ("restore", pinned.BACKUP, "--data", folder, "--replace")
        killed = killed_at(call, len(seen) + 1, *arguments)
        seen += sql(folder / "nodefarm.db", "SELECT tag FROM classrecord")[0]
    assert (seen[0], seen[-1], set(seen)) == ("old", new, {"old", new})


@pytest.mark.parametrize("call", ["pwrite64", "fsync"])
def test_a_killed_backup_leaves_nothing(released, tmp_path, call):
    """It is killed while it copies the database, and when the ZIP is all but done."""
    (target := tmp_path / "target").mkdir()
    assert killed_at(call, 50 if call == "pwrite64" else 1, "backup", target, "--data", released)
    assert list(target.iterdir()) == []
