"""One-file games from upload to verdict, beside DMOJ's judging of the same file and strategy.

Words on the command line choose rows: `python -m benchmarks.one_file secretary`.
"""

import sys
from collections import defaultdict
from functools import partial
from statistics import median

from app.student.game_files import load_file
from benchmarks.classes import new_server, open_contest, wait_until_idle
from benchmarks.measure import Findings, chosen
from benchmarks.peer.client import Dmoj, DmojFailed, problem_of, running_dmoj
from benchmarks.uploads import judge_alone, timed
from engine.games import make_game
from engine.house import STARTER, house_source
from engine.one_file.files import EXAMPLE
from engine.one_file.game import FileGame
from sandbox.judge import Judge
from tests.people import Person
from tests.process import ServerProcess, nodefarm

FILES = 10
"""Of each game. The first is not counted."""


def upload(player: Person, game: FileGame, source: str) -> list[int]:
    verdict = player.submit(source, contest=problem_of(game.name))
    return [round(each["total"] * game.scale) for each in verdict["maps"]]


def measure(server: ServerProcess, judge: Judge, dmoj: Dmoj, game: FileGame) -> dict[str, float]:
    """Each way's median milliseconds for the game's starter. The ways take turns."""
    times = defaultdict(list)
    with server.teacher() as teacher, server.person() as player:
        player.join(f"in {open_contest(teacher, problem_of(game.name))}")
        for number in range(FILES):
            source = f"# Version {number}\n{house_source(game, STARTER)}"
            wait_until_idle(teacher)
            ways = {"upload": timed(partial(upload, player, game, source))}
            wait_until_idle(teacher)
            ways["judge alone"] = timed(partial(judge_alone, judge, game, source))
            ways["DMOJ"] = dmoj.judge(source, game.name)
            ways["pinned"] = dmoj.judge(source, game.name, pinned=True)
            for way, (seconds, totals) in ways.items():
                if totals != ways["upload"][1]:
                    sys.exit(f"{game.name}: the totals differ between upload and {way}.")
                times[way].append(1000 * seconds)
    return {way: median(each[1:]) for way, each in times.items()}


def main() -> None:
    names = (load_file(EXAMPLE).name, "off-switch", "best-arm", "recommender")
    games = chosen({problem_of(name): make_game(name) for name in names}, sys.argv[1:])
    with (
        Findings() as findings,
        running_dmoj(games) as dmoj,
        new_server() as server,
        Judge() as judge,
    ):
        nodefarm("game", "add", EXAMPLE, "--data", server.data).check_returncode()
        for game in games:
            times = measure(server, judge, dmoj, game)
            theirs, pinned = times["DMOJ"], times["pinned"]
            for way in ("upload", "judge alone"):
                ours = times[way]
                figure = (
                    f"{ours:.1f} ms; DMOJ {theirs:.0f} ms ({theirs / ours:.1f}x), "
                    f"pinned {pinned:.0f} ms ({pinned / ours:.1f}x)"
                )
                what = f"{problem_of(game.name)}: {way} against DMOJ"
                findings.check(what, figure, theirs >= 2 * ours, "2x unpinned")


if __name__ == "__main__":
    try:
        main()
    except DmojFailed as failure:
        sys.exit(str(failure))
