"""Whether the luck that the site states is the spread of scores over runs on fresh seeds."""

import numpy as np

from app.runs.entries import strongest_withheld
from app.runs.luck import outlook
from benchmarks.measure import Findings
from engine.bootstrap import resampled_means
from engine.game import Game
from engine.games import make_game
from engine.grading import DEFAULT_ANCHORS, lucks, marks_of, points_of, scores
from engine.house import house_source
from engine.results import BatchResult
from engine.seeds import derive_seeds, in_batches
from engine.work import Limits, Work
from sandbox.local import LocalJudge

GAME = make_game()
RUNS, MAPS = 40, 300
ENTRIES = ("commit-20", "commit-30", "threshold", "predictor", "champion-points")
MIDWAY = "champion-points"
# The spread of 40 runs is itself known only to 11%.
EACH, POOLED = 1.4, 1.2


def main() -> None:
    top, earned, stated = str(strongest_withheld(GAME)), [], []
    with LocalJudge() as judge:

        def play(game: Game, name: str, seeds: tuple[str, ...]) -> BatchResult:
            return judge.play([Work(house_source(game, name), game, seeds, Limits())])[0]

        expected = outlook(GAME, DEFAULT_ANCHORS, MAPS, 1, 1, play).luck
        for run in range(RUNS):
            batches = in_batches(derive_seeds(f"luck-{run}", MAPS))
            shares = {
                name: np.array(
                    [g.share for seeds in batches for g in play(GAME, name, seeds).results]
                )
                for name in (GAME.baseline, top, *ENTRIES)
            }
            marks = marks_of(shares, GAME.baseline, top)
            rows = np.array([marks.baseline, marks.top, *map(shares.get, ENTRIES)])
            earned.append(scores(points_of(DEFAULT_ANCHORS, *marks.means), rows[2:].mean(axis=1)))
            stated.append(lucks(DEFAULT_ANCHORS, resampled_means([rows], MAPS)))
    said, seen = np.sqrt(np.mean(np.square(stated), axis=0)), np.std(earned, axis=0, ddof=1)
    with Findings() as findings:

        def compare(what: str, said: float, seen: float, bound: float) -> None:
            figure = f"stated {said:.2f}, seen {seen:.2f}"
            findings.check(what, figure, 1 / bound <= said / seen <= bound, f"within {bound}x")

        for at, name in enumerate(ENTRIES):
            compare(f"{name}, scoring {np.mean(earned, axis=0)[at]:.1f}", said[at], seen[at], EACH)
        compare("The mean of those ratios", float(np.mean(said / seen)), 1, POOLED)
        compare(f"Before any run, against {MIDWAY}", expected, seen[ENTRIES.index(MIDWAY)], EACH)


if __name__ == "__main__":
    main()
