"""Real trouble with storage: a small disk that fills or turns read-only, and damaged pages."""

import errno
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from tests.machine import program
from tests.process import NODEFARM, ServerProcess, environment


class SmallDisk:
    """A tmpfs at `path`, which only the commands that start with `enter` see there."""

    def __init__(self, path, holder):
        self.path = path
        self.from_outside = Path(f"/proc/{holder}/root{path}")
        self.enter = [
            program("nsenter"),
            f"--target={holder}",
            "-U",
            "-m",
            "--preserve-credentials",
        ]

    def run(self, *command):
        command = [*self.enter, *map(str, command)]
        return subprocess.run(command, env=environment(), capture_output=True, text=True)

    def nodefarm(self, *arguments):
        return self.run(NODEFARM, *arguments)

    def server(self):
        """Its temporary files are on this disk too, as on a machine that has only one."""
        command = (*self.enter, "env", f"TMPDIR={self.path}", NODEFARM, "serve")
        return ServerProcess(self.path / "class", command, judges=1)

    def fill(self):
        full = pytest.raises(OSError, match=f"Errno {errno.ENOSPC}")
        with (self.from_outside / "filler").open("ab", buffering=0) as filler, full:
            while True:
                filler.write(bytes(4096))

    def make_room(self):
        (self.from_outside / "filler").unlink()

    def make_read_only(self):
        done = self.run("mount", "-o", "remount,bind,ro", self.path)
        assert done.returncode == 0, done.stderr


@contextmanager
def small_disk(path):
    path.mkdir()
    script = 'mount -t tmpfs -o size=32m small "$0" && echo mounted && cat'
    command = [program("unshare"), "--map-root-user", "--mount", "sh", "-c", script, path]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        assert holder.stdout.readline() == b"mounted\n"
        yield SmallDisk(path, holder.pid)


def sql(database, statement):
    with closing(sqlite3.connect(database, isolation_level=None)) as connection:
        return connection.execute(statement).fetchall()


def damage(database, table):
    """Overwrite the first page of a table and of each of its indexes. A server may be running."""
    pages = sql(database, f"SELECT rootpage FROM sqlite_master WHERE tbl_name = '{table}'")
    # A write, or a running server would go on reading the good pages that it has cached.
    sql(database, "UPDATE classrecord SET class_code = random()")
    assert sql(database, "PRAGMA wal_checkpoint(TRUNCATE)") == [(0, 0, 0)]
    ((size,),) = sql(database, "PRAGMA page_size")
    with database.open("r+b") as file:
        for (page,) in pages:
            file.seek((page - 1) * size)
            file.write(b"\xee" * size)


def leave_in_journal(database, statement):
    """Write as a server does that is then killed, so that only the journal has the change."""
    script = "import os, sqlite3, sys; db = sqlite3.connect(sys.argv[1], isolation_level=None); "
    script += "db.execute(sys.argv[2]); os._exit(0)"
    subprocess.run([sys.executable, "-c", script, database, statement], check=True)


def bytes_of(path):
    """Read by another process. Closing a database's file here would drop the server's locks."""
    return subprocess.run(["cat", path], capture_output=True, check=False).stdout
