"""Each lecture game's withheld strategy against its baseline, on seeds that tuned neither."""

from benchmarks.measure import Findings
from engine.bench import Bench
from engine.games import make_game
from engine.statistics import paired_difference
from sandbox.local import LocalJudge

SEEDS = [f"fresh-{number}" for number in range(300)]


def main() -> None:
    with Findings() as findings, LocalJudge() as judge:
        for game in map(make_game, ("off-switch", "recommender", "best-arm")):
            good, baseline = Bench(judge.play).house(game, SEEDS, game.withheld[0], game.baseline)
            lead = paired_difference(good.percent, baseline.percent)
            figure = (
                f"{good.mean_share:.1%} against {baseline.mean_share:.1%}: "
                f"{lead.mean:+.2f} ± {lead.error:.2f} points"
            )
            what = f"{game.name}: {good.name} over {baseline.name}"
            findings.check(what, figure, lead.mean >= 5 * lead.error, "5 standard errors")
            for family, at in good.families.items() if len(game.families) > 1 else ():
                lead = paired_difference(good.percent[at], baseline.percent[at])
                findings.note(f"  on {family} maps", f"{lead.mean:+.2f} ± {lead.error:.2f} points")


if __name__ == "__main__":
    main()
