"""Whether the luck that the site states is the spread of scores over runs on fresh seeds."""

import csv
import io
from collections import defaultdict

import numpy as np

from benchmarks.classes import enter, new_server, run_on_fresh_maps
from benchmarks.measure import Findings
from engine.games import make_game
from engine.house import house_source
from tests.people import ok

RUNS, MAPS = 40, 400
ENTRIES = ("commit-10", "commit-20", "commit-30", "threshold", "marginal")
# The spread of 40 runs is itself known only to 11%.
EACH, POOLED = 1.4, 1.2


def main() -> None:
    scores, stated = defaultdict(list), defaultdict(list)
    with new_server() as server:
        teacher = server.teacher()
        enter(server, [(f"as {name}", str(house_source(make_game(), name))) for name in ENTRIES])
        expected = ok(teacher.post("/api/luck", json={"contest": "main", "maps": MAPS}))["luck"]
        for number in range(1, RUNS + 1):
            run_on_fresh_maps(teacher, f"luck-{number}", MAPS)
            grades = teacher.get(f"/api/runs/{number}/exports/grades.csv").content
            for row in csv.DictReader(io.StringIO(grades.decode("utf-8-sig"))):
                scores[row["Nickname"]].append(float(row["Score out of 100"]))
                stated[row["Nickname"]].append(float(row["Luck in points"]))
    spreads = {name: float(np.std(each, ddof=1)) for name, each in scores.items()}
    ratios = []
    with Findings() as findings:

        def compare(what: str, said: float, seen: float, bound: float) -> None:
            figure = f"stated {said:.2f}, seen {seen:.2f}"
            findings.check(what, figure, 1 / bound <= said / seen <= bound, f"within {bound}x")

        for name, spread in spreads.items():
            said = float(np.sqrt(np.mean(np.square(stated[name]))))
            ratios.append(said / spread)
            compare(f"{name}, mean score {np.mean(scores[name]):.1f}", said, spread, EACH)
        compare("All of them, as a ratio", float(np.mean(ratios)), 1, POOLED)
        best = max(scores, key=lambda name: np.mean(scores[name]))
        compare(f"Expected before any run, against {best}", expected, spreads[best], EACH)


if __name__ == "__main__":
    main()
