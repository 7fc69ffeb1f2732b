"""From upload to verdict over HTTP, beside the usual way's judging alone."""

from functools import partial
from itertools import count
from statistics import median

from benchmarks.classes import new_server, open_contest, wait_until_idle
from benchmarks.judge import EXPLORER, GREEDY
from benchmarks.measure import Findings, seconds
from benchmarks.usual_way import judge_the_usual_way
from engine.games import GAMES, make_game
from engine.seeds import PUBLIC_SEEDS
from tests.people import Person, commit

ROUNDS = 7
CASES = [
    ("farm", "commit-40", commit(40), 10),
    ("farm", "importing NumPy", "import numpy\n" + commit(40), 10),
    ("farm", "importing scipy.stats", "import scipy.stats\n" + commit(40), 20),
    ("farm", "exploring in every round", EXPLORER, 4),
    ("noisy-farm", "commit-40", commit(40), 4),
    ("bandit", "greedy", GREEDY, 4),
]
_versions = count()


def upload(player: Person, game: str, source: str) -> None:
    verdict = player.submit(f"{source}# {next(_versions)}\n", contest=game)
    assert verdict["status"] == "accepted", verdict["error"]


def main() -> None:
    with new_server() as server, Findings() as findings:
        teacher, player = server.teacher(), server.person().join("timed")
        for game in GAMES:
            open_contest(teacher, game)
        for game, name, source, bound in CASES:
            ours, usual = [], []
            upload(player, game, source)
            for _ in range(ROUNDS):
                wait_until_idle(teacher)
                usual.append(
                    seconds(partial(judge_the_usual_way, source, make_game(game), PUBLIC_SEEDS))
                )
                ours.append(seconds(partial(upload, player, game, source)))
            mine, theirs = 1000 * median(ours), 1000 * median(usual)
            ratio = theirs / mine
            figure = f"{mine:.1f} ms; usual way {theirs:.0f} ms ({ratio:.1f}x)"
            findings.check(f"{game}, {name}", figure, ratio >= bound, f"{bound}x")


if __name__ == "__main__":
    main()
