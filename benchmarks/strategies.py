"""The farm's house strategies at full size, against their bounds.

The simple ones must match an independent implementation of the rules on its own seeds. The fitted
ones are measured on seeds that nothing was fitted or chosen on.
"""

import sys

import numpy as np

from engine.bench import Bench, Trial, places
from engine.games import make_game
from engine.scoring import points
from engine.statistics import estimate, paired_difference
from sandbox.local import LocalJudge

GAME = make_game("farm")
REFERENCE_SEEDS = [str(seed) for seed in range(1, 30_001)]
EVALUATION_SEEDS = [str(seed) for seed in range(1_000_001, 1_012_001)]
REFERENCE_SHARES = {
    "commit-20": 63.6,
    "commit-40": 66.3,
    "commit-60": 64.7,
    "commit-100": 56.4,
    "one-over-e": 62.3,
    "threshold": 64.4,
    "marginal": 64.1,
}
REFERENCE_FAMILY_SHARES = {
    "one-over-e": ("uniform", 76.9),
    "threshold": ("uniform", 81.6),
    "marginal": ("bimodal", 64.5),
}
REFERENCE_BEST_K = {"uniform": 18, "pareto": 65}
RIVALS = ("threshold", "marginal", "one-over-e", "commit-30")

misses: list[str] = []


def check(label: str, figure: str, good: bool) -> None:
    print(f"{label:42} {figure}{'' if good else '  MISSED'}", flush=True)
    if not good:
        misses.append(label)


def match(label: str, ours: float, reference: float) -> None:
    check(label, f"{ours:.2f} (reference {reference})", abs(ours - reference) <= 0.1)


def simple_strategies(bench: Bench) -> None:
    for name, share in REFERENCE_SHARES.items():
        (trial,) = bench.house(GAME, REFERENCE_SEEDS, name)
        match(name, trial.percent.mean(), share)
        if name in REFERENCE_FAMILY_SHARES:
            family, share = REFERENCE_FAMILY_SHARES[name]
            match(f"{name} on {family}", trial.percent[trial.families[family]].mean(), share)

    for family, wanted in REFERENCE_BEST_K.items():
        seeds = [REFERENCE_SEEDS[at] for at in trial.families[family]]
        near = (f"commit-{k}" for k in range(wanted - 6, wanted + 7))
        best = max(bench.house(GAME, seeds, *near), key=lambda each: each.mean_share).name
        check(f"best K on {family}", f"{best} (reference {wanted})", best == f"commit-{wanted}")

    (oracle,) = bench.house(GAME, REFERENCE_SEEDS[:3000], "oracle")
    match("oracle", oracle.percent.mean(), 74.1)
    match("oracle: blocks explored", oracle.visited.mean(), 33.5)


def fitted_strategy(
    trial: Trial, baseline: Trial, rivals: list[Trial], least_lead: float, least_points: float
) -> None:
    name = trial.name
    check(f"{name}: failed games", str(len(trial.failed)), not trial.failed)
    print(f"  share {trial.percent.mean():.2f}, {trial.visited.mean():.1f} blocks")
    lead = paired_difference(trial.percent, baseline.percent)
    check(f"{name}: lead", f"{lead.mean:+.2f} (SE {lead.error:.2f})", lead.mean >= least_lead)
    for family, maps in trial.families.items():
        gap = float(np.mean((trial.percent - baseline.percent)[maps]))
        check(f"{name}: lead on {family}", f"{gap:+.2f}", gap > 0 or not least_lead)
    place = places([trial, *rivals])[0]
    earned = estimate(points(place))
    figure = f"{earned.mean:.2f} (SE {earned.error:.2f}), first on {np.mean(place == 1):.0%}"
    check(f"{name}: points a map", figure, earned.mean >= least_points)
    milliseconds = 1000 * sum(batch.seconds for batch in trial.batches) / len(trial.results)
    check(f"{name}: ms a game", f"{milliseconds:.2f}", milliseconds <= 10)


def main() -> int:
    with LocalJudge() as judge:
        bench = Bench(judge.play)
        simple_strategies(bench)
        baseline, oracle, *rivals = bench.house(
            GAME, EVALUATION_SEEDS, "commit-40", "oracle", *RIVALS
        )
        print(f"commit-40 {baseline.percent.mean():.2f}, oracle {oracle.percent.mean():.2f}")
        bounds = {"predictor": (3.0, 0), "champion": (4.5, 0), "champion-points": (0, 8.1)}
        for trial in bench.house(GAME, EVALUATION_SEEDS, *bounds):
            fitted_strategy(trial, baseline, rivals, *bounds[trial.name])
    return 1 if misses else 0


if __name__ == "__main__":
    sys.exit(main())
