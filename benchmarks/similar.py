"""What the Similar page costs a real server, when 3,000 entries have all played the practice maps.

Each entry's games are those of a file of the measuring set, with a share of them, from none to
all, taken from another file. So the class has rings of copies and a great many near misses.
"""

import random
import re
import tempfile
from contextlib import closing
from pathlib import Path

import psutil
from sqlmodel import select

from app.contests.contest import find_contest, practice_maps
from app.store.batches import pack
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.map_sets import store_batches
from app.store.tables import Submission
from benchmarks.copies.corpus import read_corpus
from benchmarks.filled_class import GAME, fill
from benchmarks.measure import Findings
from benchmarks.scaling import timed
from engine.bench import Bench
from engine.results import BatchResult
from sandbox.local import LocalJudge
from tests.people import ok
from tests.process import ServerProcess

ENTRIES = 3000
MOST_MIB = 400
MOST_SECONDS = {"first view": 20, "next view": 1.5}


def practise(folder: DataFolder, slug: str) -> None:
    luck = random.Random(0)
    with closing(Database(folder.database)) as db, db.write() as session, LocalJudge() as judge:
        maps = practice_maps(find_contest(session, slug))
        trials = Bench(judge.play).trials(GAME, maps.seeds, read_corpus("measuring", GAME).honest)
        for hash_ in session.exec(select(Submission.source_hash)).all():
            (one, other), share, rows = luck.sample(trials, 2), luck.random(), []
            for key, ours, theirs in zip(maps.keys, one.batches, other.batches, strict=True):
                pairs = zip(ours.results, theirs.results, strict=True)
                games = tuple(pair[luck.random() < share] for pair in pairs)
                rows.append(pack(GAME, hash_, BatchResult(games), key))
            store_batches(session, rows)


def main() -> None:
    with Findings() as findings, tempfile.TemporaryDirectory() as scratch:
        folder = DataFolder(Path(scratch, "data"))
        fill(folder, {"timed": (ENTRIES, 20)})
        practise(folder, "timed")
        with ServerProcess(folder.path) as server, server.teacher() as teacher:
            teacher.timeout = None
            process = psutil.Process(server.process.pid)
            for name, bound in MOST_SECONDS.items():
                cpu, wall = timed(
                    lambda: teacher.get("/teacher/contests/timed/similar").raise_for_status(),
                    lambda: sum(process.cpu_times()[:2]),
                )
                findings.check(name, f"{cpu:.1f} s of CPU, {wall:.1f} s", cpu < bound, f"{bound} s")
            found = ok(teacher.get("/api/contests/timed/similar"))
            assert (found["entries"], found["unplayed_files"]) == (ENTRIES, [])
            findings.note("entries in groups", str(sum(map(len, found["groups"]))))
            findings.note("near misses", str(len(found["near_misses"])))
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak = int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024
            findings.check("server's peak", f"{peak:.0f} MiB", peak < MOST_MIB, f"{MOST_MIB} MiB")


if __name__ == "__main__":
    main()
