"""An official run from request to standings, beside the usual way on every core.

Words on the command line choose rows: `python -m benchmarks.official mixed`.
"""

import sys
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

from app.demo import entrants
from benchmarks.classes import enter, new_server, open_contest, run_on_fresh_maps, wait_until_idle
from benchmarks.measure import Findings, chosen, seconds
from benchmarks.student_files import mixed_farm_class
from benchmarks.usual_way import judge_the_usual_way
from engine.game import Game
from engine.games import make_game
from engine.seeds import in_batches
from sandbox.setup import usable_cores
from tests.people import commit

# Game, what the class is like, its files, maps, and the bound. The slower games play fewer.
CASES = [
    ("farm", "commit-K", [commit(k) for k in range(11, 71)], 300, 12),
    ("farm", "mixed", mixed_farm_class(60), 300, 12),
    ("noisy-farm", "commit-K", [commit(k) for k in range(11, 71, 3)], 100, 4),
    ("bandit", "demo", [source for _, source in entrants(make_game("bandit"), 12)], 60, None),
]


def judge_all_the_usual_way(game: Game, sources: list[str], seeds: list[str]) -> None:
    with ProcessPoolExecutor(usable_cores()) as pool:
        jobs = product(in_batches(seeds), sources)
        for each in [pool.submit(judge_the_usual_way, text, game, batch) for batch, text in jobs]:
            each.result()


def main() -> None:
    cases = chosen({f"{case[0]}, {case[1]}": case for case in CASES}, sys.argv[1:])
    with Findings() as findings:
        for game, kind, sources, maps, bound in cases:
            with new_server() as server:
                teacher = server.teacher()
                contest = open_contest(teacher, game)
                enter(server, [(f"entrant {at}", each) for at, each in enumerate(sources)], contest)
                wait_until_idle(teacher)
                runs = [partial(run_on_fresh_maps, teacher, name, maps, contest) for name in "abc"]
                ours = sorted(map(seconds, runs))[1]
            seeds = [f"a-{number}" for number in range(maps)]
            usual = seconds(partial(judge_all_the_usual_way, make_game(game), sources, seeds))
            what = f"{game}, {len(sources)} {kind} entries, {maps} maps"
            figure = f"{ours:.2f} s; usual way {usual:.1f} s ({usual / ours:.1f}x)"
            if bound:
                findings.check(what, figure, usual >= bound * ours, f"{bound}x")
            else:
                findings.note(what, figure)


if __name__ == "__main__":
    main()
