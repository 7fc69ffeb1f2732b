"""The noisy one-step rule must beat the best fixed K by more than three standard errors.

The rule's constants were chosen on seeds tune-0 to tune-899. K is chosen on the test's own maps,
which can only favour it.
"""

import sys

from engine.bench import Bench
from engine.games import make_game
from engine.statistics import paired_difference
from sandbox.local import LocalJudge

SEEDS = [str(seed) for seed in range(1, 6001)]


def main() -> int:
    game = make_game("noisy-farm")
    with LocalJudge() as judge:
        bench = Bench(judge.play)
        rule, ucb = bench.house(game, SEEDS, "one-step", "ucb")
        coarse = range(10, 101, 10)
        fixed = bench.house(game, SEEDS, *(f"commit-{k}" for k in coarse))
        _share, near = max(zip((trial.mean_share for trial in fixed), coarse, strict=True))
        fine = (f"commit-{k}" for k in range(near - 9, near + 10) if k != near)
        fixed += bench.house(game, SEEDS, *fine)

    best = max(fixed, key=lambda trial: trial.mean_share)
    for trial in (rule, best, ucb):
        print(f"{trial.name:10} {trial.mean_share:.2%}, {trial.visited.mean():.1f} blocks")
    for family, maps in rule.families.items():
        print(f"  lead on {family:10} {100 * (rule.shares - best.shares)[maps].mean():+.2f}")
    lead = paired_difference(100 * rule.shares, 100 * best.shares)
    assert lead.error
    print(f"lead {lead.mean:+.2f} points, SE {lead.error:.2f}: {lead.mean / lead.error:.1f} SE")
    failed = any(trial.failed for trial in (rule, *fixed))
    return 0 if lead.mean > 3 * lead.error and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
