"""What the teacher does around a run, and reading what comes of it."""

import gzip
import json

from tests.people import ok
from tests.rosters import player_id

CONTEST = "/api/contests/main"


def published(teacher, contest="main", reason="", **body):
    run = teacher.official_run(contest, **body)
    ok(teacher.publish(run["id"], reason=reason))
    return run


def exclude(teacher, nickname, reason="copied"):
    path = f"{CONTEST}/entries/{player_id(teacher, nickname)}/exclusion"
    ok(teacher.put(path, json={"reason": reason}))
    return path


def result(person, contest="main"):
    return ok(person.get(f"/api/contests/{contest}/results"))


def shares(table):
    return {row["nickname"]: row["mean_share"] for row in table["entries"]}


def audit_lines(response):
    assert response.is_success, response.text
    return [json.loads(line) for line in gzip.decompress(response.content).splitlines()]
