"""Records what the release does, in `data/`. It runs on the release's code, not on this tree's:

    git worktree add ../release ad662b1
    uv run --project ../release python tests/release/generate.py class totals

`class` makes a new class, with new secrets and times. `totals` plays the files in `strategies/`,
and adds the outcomes that are new: repeat it after adding a file, or with other versions of
Python, NumPy or SciPy (`uv run --python`). After editing a file, first delete its line.
A test that fails after a change to Node Farm is no reason to repeat either.
"""

import gzip
import json
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zipfile import ZipFile

import pinned

import engine
from engine.seeds import PUBLIC_SEEDS
from sandbox.judge import Judge
from sandbox.local import LocalJudge
from tests.people import commit, ok
from tests.process import nodefarm

RELEASE = "ad662b1"
NICKNAMES = ("Test Turnip", "Mock Melon", "假白菜", "Dummy Date", "Sample Sprout")
ROSTER = """Student number,Name,Group
001,Student One,A
002,Student Two,A
003,学生三,B
004,Student Four,B
005,Student Five,B
006,Student Absent,A
"""
CHANCY = """import random

def decide(state):
    if state.round == 2:
        print("a map of the family", state.dist)
    return "explore" if random.random() < 20 / (20 + state.round) else "best"
"""
WITH_NUMPY = """import numpy as np

def decide(state):
    return "explore" if state.round < np.random.randint(20, 60) else "best"
"""
FAILS_ON_SOME_HIDDEN_MAPS = """def decide(state):
    if state.round == 2 and round(state.yields[0] * 100) in {public}:
        state.memory["safe"] = True
    if state.round == 30 and not state.memory and state.best_index % 4 == 0:
        raise ValueError("lost in the field")
    return "explore" if state.round < 25 else "best"
"""
SLOW = """import time

def decide(state):
    if state.round == 2:
        time.sleep(0.005)
    return "explore" if state.round < 7 else "best"
"""
IN_GBK = ("# 先探三十块，再守住最好的一块。\n" + commit(30)).encode("gbk")


def epsilon_greedy(epsilon):
    return f"""import random

def decide(state):
    if random.random() < {epsilon}:
        return random.randrange(state.arms)
    return state.successes.index(max(state.successes))
"""


def wait_until(holds):
    for _ in range(6000):
        if holds():
            return
        time.sleep(0.01)
    raise TimeoutError


class MadeUpClass:
    def __init__(self, server):
        self.server = server
        token = (server.data / "teacher-token").read_text().strip()
        self.tokens = {"outsider": None, "teacher": token}
        self.teacher = server.person(token)
        self.uploads = []

    def enrol(self):
        teacher = self.teacher
        for roster in (ROSTER + "007,Student Dropped,A\n", ROSTER):
            ok(teacher.put("/api/roster", files={"file": ("roster.csv", roster.encode())}))
        codes = [row["student"]["join_code"] for row in ok(teacher.get("/api/roster"))]
        self.players = [
            self.server.person().join(name, code=code)
            for name, code in zip(NICKNAMES, codes, strict=False)
        ]
        rows = [row["player"] for row in ok(teacher.get("/api/players"))]
        ids = {row["nickname"]: row["id"] for row in rows}
        for name, player in zip(NICKNAMES, self.players, strict=True):
            player.id, player.nickname, self.tokens[name] = ids[name], name, player.token
        ok(teacher.patch(f"/api/players/{self.players[3].id}", json={"hidden": True}))
        for device in ("second device", "signed-out device"):
            recovery = {"recovery_code": self.players[0].recovery_code}
            reply = ok(self.server.person().post("/api/devices", json=recovery))
            self.tokens[device] = reply["token"]
        ok(self.server.person(self.tokens["signed-out device"]).post("/api/sign-out"))

    def contest(self, slug, game, rounds, **settings):
        wish = {"slug": slug, "game": game, "parameters": {"rounds": rounds}, "hidden_maps": 20}
        ok(self.teacher.post("/api/contests", json=wish | settings))

    def submit(self, player, source, contest, status="accepted", **options):
        verdict = player.submit(source, contest=contest, **options)
        assert verdict["status"] == status, verdict
        self.uploads.append((player.nickname, contest, verdict["id"]))
        return verdict["id"]

    def rule(self, contest, player, ruling, **details):
        address = f"/api/contests/{contest}/entries/{player.id}/{ruling}"
        ok(self.teacher.put(address, json=details))

    def with_opened_sources(self):
        teacher, (turnip, melon, cabbage, date, sprout) = self.teacher, self.players
        settings = {"title": "Week 1 第一周", "hidden_maps": 40, "time_zone": "Asia/Shanghai"}
        ok(teacher.patch("/api/contests/main", json=settings))
        first = self.submit(turnip, CHANCY, "main")
        self.submit(turnip, commit(5), "main")
        ok(turnip.post(f"/api/submissions/{first}/pin"))
        self.submit(melon, WITH_NUMPY, "main")
        self.submit(melon, 'def decide(state):\n    return "nap"\n', "main", "rejected")
        self.submit(melon, commit(12), "main", route="trials")
        hands = (
            ok(date.post("/api/contests/main/play", json={"seed": seed})) for seed in PUBLIC_SEEDS
        )
        public = sorted(hand["rounds"]["gains"][0] for hand in hands)
        self.submit(date, FAILS_ON_SOME_HIDDEN_MAPS.format(public=public), "main")
        self.submit(sprout, CHANCY, "main")
        self.rule("main", sprout, "exclusion", reason="The same file as another entry")

        deadline = datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=1)
        until = deadline + timedelta(seconds=4)
        ok(teacher.patch("/api/contests/main", json={"deadline": deadline.isoformat()}))
        self.rule("main", cabbage, "extension", until=until.isoformat())
        wait_until(lambda: datetime.now(UTC) > deadline)
        self.submit(cabbage, IN_GBK, "main", filename="策略.py")
        wait_until(lambda: datetime.now(UTC) > until)
        ok(teacher.publish(teacher.official_run()["id"]))
        ok(teacher.put("/api/contests/main/sources", json={"open": True}))

    def with_second_revision(self):
        teacher = self.teacher
        self.contest("revised", "noisy-farm", 40)
        for player, source in zip(self.players, (commit(8), CHANCY, commit(15)), strict=False):
            self.submit(player, source, "revised")
        ok(teacher.publish(teacher.official_run("revised")["id"]))
        self.rule("revised", self.players[2], "exclusion", reason="Entered by mistake")
        corrected = teacher.official_run("revised", correction=True)
        ok(teacher.publish(corrected["id"], reason="One entry was excluded"))

    def withdrawn(self):
        teacher = self.teacher
        self.contest("withdrawn", "bandit", 60)
        for player, epsilon in zip(self.players, (0.1, 0.4), strict=False):
            self.submit(player, epsilon_greedy(epsilon), "withdrawn")
        teacher.official_run("withdrawn", seeds=["007", "7", "种子"])
        ok(teacher.publish(teacher.official_run("withdrawn")["id"]))
        ok(teacher.post("/api/contests/withdrawn/withdraw"))

    def cancelled(self):
        teacher = self.teacher
        self.contest("cancelled", "farm", 20, hidden_maps=80)
        for player, source in zip(self.players, (SLOW, CHANCY), strict=False):
            self.submit(player, source, "cancelled")
        run = teacher.start_run("cancelled")
        wait_until(lambda: teacher.run_result(run, wait=0)["progress"] > 0.3)
        ok(teacher.post(f"/api/runs/{run}/cancel"))
        wish = {"repeat": run}
        estimate = ok(teacher.post("/api/contests/cancelled/runs/estimate", json=wish))
        assert 0 < estimate["reused_blocks"] < estimate["blocks"], estimate
        return run

    def still_open(self):
        turnip, melon = self.players[:2]
        settings = {"deadline": "2099-01-01T12:00", "upload_quota": 5, "instructions": "Pull well."}
        self.contest("open", "bandit", 50, seconds_per_map=2.5, **settings)
        first = self.submit(turnip, epsilon_greedy(0.2), "open")
        self.submit(turnip, epsilon_greedy(0.9), "open")
        ok(turnip.post(f"/api/submissions/{first}/pin"))
        self.submit(melon, epsilon_greedy(0.3), "open")
        self.rule("open", melon, "extension", until="2099-01-03T12:00")

    def is_settled(self):
        """Practice shares are worked out in the background."""
        boards = [
            self.teacher.board(each["slug"]) for each in ok(self.teacher.get("/api/contests"))
        ]
        rows = [row for board in boards for row in board["entries"] + board["house"]]
        return all(row["practice_share"] is not None for row in rows)

    def questions(self):
        """Who asks, and for what. Refusals count too: what was private must stay so."""
        teacher = self.teacher
        for name in self.tokens:
            yield name, "/api/me"
        for part in ("contests", "roster", "players", "admission", "log"):
            yield "teacher", f"/api/{part}"
        for author, contest, id_ in self.uploads:
            yield author, f"/api/submissions/{id_}"
            yield author, f"/api/submissions/{id_}/file"
            if contest == "main":
                yield author, f"/api/contests/main/replay?a=submission:{id_}"
        for author, contest in sorted({upload[:2] for upload in self.uploads}):
            yield author, f"/api/contests/{contest}/me"
            yield author, f"/api/contests/{contest}/results/mine"
        for revision in (1, 2):
            yield "outsider", f"/api/contests/revised/audit?revision={revision}"
        for contest in ok(teacher.get("/api/contests")):
            here = f"/api/contests/{contest['slug']}"
            for part in ("leaderboard", "standings", "results", "audit"):
                yield "outsider", f"{here}/{part}"
            for part in ("entries", "runs"):
                yield "teacher", f"{here}/{part}"
            for run in ok(teacher.get(f"{here}/runs")):
                yield from self._questions_on_run(here, run)

    def _questions_on_run(self, contest, run):
        here = f"/api/runs/{run['id']}"
        yield "teacher", here
        yield "teacher", f"{here}/report"
        if run["status"] != "done":
            return
        for file in ("grades.csv", "grades.xlsx", "maps.csv", "entries.zip"):
            yield "teacher", f"{here}/exports/{file}"
        report = ok(self.teacher.get(f"{here}/report"))
        sides = f"a=official:{report['entries'][0]['id']}&b=official:{report['house'][0]['id']}"
        for name in ("teacher", NICKNAMES[1]):
            yield name, f"{contest}/replay?{sides}&map={run['maps']}"
        for entry in report["entries"]:
            if entry["failures"]:
                games = ok(self.teacher.get(f"{here}/entries/{entry['id']}"))["maps"]
                number = next(game["number"] for game in games if game["error"])
                yield "teacher", f"{contest}/replay?a=official:{entry['id']}&map={number}"

    def answers(self):
        people = {name: self.server.person(token) for name, token in self.tokens.items()}
        return [
            {"who": name, "address": address, "answer": pinned.ask(people[name], address)}
            for name, address in self.questions()
        ]


def rows_of(database):
    with closing(sqlite3.connect(database)) as connection:
        return list(connection.iterdump())


def save_rest_of(folder):
    """The database is most of the stored data, so the backup's copy of it serves twice."""
    with ZipFile(pinned.BACKUP) as backup, ZipFile(pinned.REST_OF_FOLDER, "w") as rest:
        copy = backup.extract("nodefarm.db", folder.parent)
        assert rows_of(copy) == rows_of(folder / "nodefarm.db")
        for path in sorted(folder.rglob("*")):
            if (name := path.relative_to(folder).as_posix()) not in backup.namelist():
                rest.write(path, name)


def record_class():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "class")
        with pinned.server_on(folder) as server:
            made = MadeUpClass(server)
            made.enrol()
            made.with_opened_sources()
            made.with_second_revision()
            made.withdrawn()
            made.still_open()
            cancelled = made.cancelled()
            wait_until(made.is_settled)
            answers = made.answers()
            assert answers == made.answers(), "the class is still changing"
            pinned.AUDIT.write_bytes(server.person().get("/api/contests/main/audit").content)
            pinned.BACKUP.unlink(missing_ok=True)
            nodefarm("backup", pinned.BACKUP, "--data", folder).check_returncode()
        save_rest_of(folder)

        # What the release goes on to make of the saved class.
        with pinned.server_on(folder) as server:
            teacher = server.person(made.tokens["teacher"])
            resumed = pinned.resume(teacher, cancelled)
            first_run = pinned.finished(teacher, teacher.start_run("open"))
    record = {
        "release": RELEASE,
        "versions": pinned.versions(),
        "tokens": made.tokens,
        "recovery_codes": {each.nickname: each.recovery_code for each in made.players},
        "answers": answers,
        "resumed_run": resumed,
        "first_run_of_open_contest": first_run,
    }
    pinned.ANSWERS.write_bytes(gzip.compress(json.dumps(record).encode(), mtime=0))


def record_totals():
    strategies = json.loads(pinned.TOTALS.read_text()) if pinned.TOTALS.exists() else {}
    with Judge() as judge, LocalJudge() as home:
        for name in pinned.strategy_names():
            work = pinned.work_for(name)
            outcome = pinned.outcome_of(judge.play(work))
            assert outcome == pinned.outcome_of(home.play([work])[0]), f"{name} differs at home"
            alone = [judge.play(pinned.work_for(name, (seed,))) for seed in PUBLIC_SEEDS]
            assert outcome == {
                "totals": [batch.results[0].total for batch in alone],
                "output": "".join(batch.output for batch in alone),
            }, f"{name} carries something from one map to the next"
            libraries = ["python"]
            libraries += ["numpy"] * ("numpy" in work.source or "scipy" in work.source)
            libraries += ["scipy"] * ("scipy" in work.source)
            versions = {each: pinned.versions()[each] for each in (*libraries, "machine")}
            recordings = strategies.setdefault(name, [])
            if outcome not in [each["outcome"] for each in recordings]:
                recordings.append({"recorded_with": versions, "outcome": outcome})
    lines = (f"{json.dumps(name)}: {json.dumps(record)}" for name, record in strategies.items())
    pinned.TOTALS.write_text("{\n" + ",\n".join(lines) + "\n}\n")


def main(parts):
    recorders = {"class": record_class, "totals": record_totals}
    checkout = Path(engine.__file__).parents[1]
    head = subprocess.check_output(["git", "rev-parse", "HEAD"], cwd=checkout, text=True)
    if not head.startswith(RELEASE) or not parts or not recorders.keys() >= set(parts):
        sys.exit(__doc__)
    for part in parts:
        recorders[part]()


if __name__ == "__main__":
    main(sys.argv[1:])
