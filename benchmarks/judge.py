"""Times the judge beside the usual way, on 20 maps, and checks that their totals agree."""

import sys
import time
from collections.abc import Callable
from statistics import median

from benchmarks.measure import Findings
from benchmarks.usual_way import judge_the_usual_way
from engine.game import Game
from engine.games import make_game
from engine.house import house_source
from engine.seeds import PUBLIC_SEEDS
from engine.work import Limits, Work
from sandbox.judge import Judge

ROUNDS = 5
EXPLORER = 'def decide(state):\n    return "explore"\n'
GREEDY = """
def decide(state):
    if state.round <= 10 * state.arms:
        return state.round % state.arms
    means = [wins / pulls for wins, pulls in zip(state.successes, state.counts)]
    return means.index(max(means))
"""


def compare(judge: Judge, game: Game, source: str) -> tuple[float, ...]:
    """Median milliseconds: ours, the usual way, and the usual way pinned. They take turns."""

    def ours() -> list[int]:
        block = judge.play(Work(source, game, PUBLIC_SEEDS, Limits()))
        return [result.total for result in block.results]

    def usual(pinned: bool) -> Callable[[], list[int]]:
        return lambda: judge_the_usual_way(source, game, PUBLIC_SEEDS, pinned)

    expected = ours()
    times: dict[Callable[[], list[int]], list[float]] = {
        ours: [],
        usual(False): [],
        usual(True): [],
    }
    for _ in range(ROUNDS):
        for way, taken in times.items():
            start = time.perf_counter()
            totals = way()
            taken.append(1000 * (time.perf_counter() - start))
            if totals != expected:
                sys.exit("The two ways disagree on the totals.")
    return tuple(median(taken) for taken in times.values())


def main() -> None:
    farm = make_game("farm")
    commit = house_source(farm, "commit-40") or ""
    cases = [
        ("commit-40", farm, commit, 20),
        ("commit-40, importing NumPy", farm, f"import numpy\n{commit}", 10),
        ("commit-40, importing scipy.stats", farm, f"import scipy.stats\n{commit}", 20),
        ("explores every round", farm, EXPLORER, 4),
        ("noisy-farm, commit-40", make_game("noisy-farm"), commit, 4),
        ("bandit, greedy", make_game("bandit"), GREEDY, 4),
    ]
    with Findings() as findings, Judge() as judge:
        judge.start()
        for name, game, source, bound in cases:
            ours, usual, pinned = compare(judge, game, source)
            figure = (
                f"{ours:.1f} ms; usual way {usual:.0f} ms ({usual / ours:.1f}x), "
                f"pinned {pinned:.0f} ms ({pinned / ours:.1f}x)"
            )
            findings.check(name, figure, usual >= bound * ours, f"{bound}x the unpinned usual way")


if __name__ == "__main__":
    main()
