"""What the generator and the tests share, so that both ask the same questions in the same way."""

import csv
import gzip
import io
import json
import platform
from importlib.metadata import version
from pathlib import Path
from zipfile import ZipFile

from openpyxl import load_workbook

from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from engine.work import Limits, Work
from tests.people import ok
from tests.process import ServerProcess

DATA = Path(__file__).with_name("data")
BACKUP = DATA / "backup.zip"
REST_OF_FOLDER = DATA / "rest-of-folder.zip"
AUDIT = DATA / "main.audit.jsonl.gz"
ANSWERS = DATA / "answers.json.gz"
TOTALS = DATA / "totals.json"
STRATEGIES = Path(__file__).with_name("strategies")


def versions():
    return {
        "python": platform.python_version(),
        "numpy": version("numpy"),
        "scipy": version("scipy"),
        "machine": f"{platform.system()} {platform.machine()}",
    }


def strategy_names():
    return sorted(f"{path.parent.name}/{path.stem}" for path in STRATEGIES.glob("*/*.py"))


def work_for(name, seeds=PUBLIC_SEEDS):
    path = STRATEGIES / f"{name}.py"
    return Work(path.read_text("utf-8"), make_game(path.parent.name), seeds, Limits())


def outcome_of(batch):
    assert [each.failure for each in batch.results if each.failure] == []
    return {"totals": [each.total for each in batch.results], "output": batch.output}


def server_on(folder):
    """With no token in its environment, so that it takes the teacher's from the folder."""
    return ServerProcess(folder, teacher_token="", judges=1)


def audit_lines(data):
    return [json.loads(line) for line in gzip.decompress(data).splitlines()]


def _contents(name, data):
    """Tables become rows by heading, so that a new column is a new field."""
    if name.endswith(".csv"):
        return list(csv.DictReader(io.StringIO(data.decode("utf-8-sig"))))
    if name.endswith(".xlsx"):
        headings, *rows = load_workbook(io.BytesIO(data)).active.values
        return [dict(zip(headings, row, strict=True)) for row in rows]
    if name.endswith(".zip"):
        archive = ZipFile(io.BytesIO(data))
        return {each: _contents(each, archive.read(each)) for each in archive.namelist()}
    if name.endswith("/audit"):
        return audit_lines(data)
    return data.decode("latin-1")  # It keeps every byte, whatever the file's encoding.


def ask(person, address):
    """The status and the body of a GET, as JSON can hold them."""
    reply = person.get(address)
    if reply.headers["Content-Type"] != "application/json":
        return {"status": reply.status_code, "body": _contents(reply.url.path, reply.content)}
    body = reply.json()
    if reply.is_error:
        body = {"code": body["code"]}
    elif address.startswith("/api/runs/"):
        body.pop("judges", None)  # A fact about the server, and not about the class.
    return {"status": reply.status_code, "body": body}


def finished(teacher, run):
    """A run's standings and every game's total, once it has ended."""
    teacher.run_result(run)
    return {
        "run": ask(teacher, f"/api/runs/{run}")["body"],
        "fingerprint": ok(teacher.get(f"/api/runs/{run}/report"))["fingerprint"],
        "maps": ask(teacher, f"/api/runs/{run}/exports/maps.csv")["body"],
    }


def resume(teacher, run):
    ok(teacher.post(f"/api/runs/{run}/resume"))
    return finished(teacher, run)
