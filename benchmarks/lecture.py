"""The lecture's figures at full size.

Closed forms must match to the printed digits, and simulations within three standard errors.
"""

import sys

from engine.bench import Bench
from engine.experiments.section import Claim, Lab
from engine.games.bandit.experiments import EXPERIMENTS
from engine.text import N_
from sandbox.local import LocalJudge


def main() -> int:
    missed = 0
    for experiment in EXPERIMENTS:
        with LocalJudge() as judge:
            section = experiment(Lab(Bench(judge.play), N_))
        print(f"{section.title} ({section.source})")
        for claim in section.claims:
            if isinstance(claim, Claim):
                digits = claim.digits + 1
                evidence = (
                    f"{claim.ours:.{digits}f}{claim.unit}, "
                    f"lecture {claim.theirs:g} ± {claim.tolerance:.{digits}f}"
                )
            else:
                evidence = claim.evidence
            print(f"  {'ok' if claim.agrees else 'MISSED':6} {claim.label}: {evidence}")
            missed += not claim.agrees
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
