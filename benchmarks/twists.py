"""Under each twist, the rule written for it must beat the unchanged champion by 2 points.

It must also beat the baseline by three standard errors. The rules' constants were chosen on seeds
tune-0 to tune-899, and the baselines' K on others again.
"""

import sys

from engine.bench import Bench
from engine.games.farm.game import Farm
from engine.statistics import paired_difference
from sandbox.local import LocalJudge

SEEDS = [str(seed) for seed in range(1, 601)]
GAMES = {
    "depletion 1%": Farm(depletion=1),
    "depletion 5%": Farm(depletion=5),
    "no going back": Farm(no_return=True),
    "both, at 5%": Farm(depletion=5, no_return=True),
}


def holds(bench: Bench, game: Farm) -> bool:
    trials = bench.house(game, SEEDS, game.withheld[0], "champion", game.baseline, "oracle")
    rule, champion, baseline, _oracle = trials
    print("  " + ", ".join(f"{trial.name} {trial.mean_share:.1%}" for trial in trials))
    leads = [paired_difference(rule.percent, rival.percent) for rival in (champion, baseline)]
    for rival, lead in zip((champion, baseline), leads, strict=True):
        print(f"  lead over {rival.name}: {lead.mean:+.1f} points, SE {lead.error:.2f}")
    is_clear = all(lead.error and lead.mean > 3 * lead.error for lead in leads)
    return leads[0].mean >= 2 and is_clear and not any(trial.failed for trial in trials)


def main() -> int:
    missed = False
    with LocalJudge() as judge:
        for label, game in GAMES.items():
            print(label, flush=True)
            missed |= not holds(Bench(judge.play), game)
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
