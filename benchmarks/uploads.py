"""From upload to verdict over HTTP, beside the judging alone of DMOJ and of the usual way.

Words on the command line choose rows: `python -m benchmarks.uploads plain bandit`.
"""

import sys
import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import partial
from itertools import count
from statistics import median
from string import Template

from benchmarks import student_files as files
from benchmarks.classes import new_server, open_contest, wait_until_idle
from benchmarks.measure import Findings, chosen
from benchmarks.peer.client import Dmoj, DmojFailed, running_dmoj
from benchmarks.usual_way import judge_the_usual_way
from engine.game import Game
from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from engine.work import Limits, Work
from sandbox.judge import Judge
from tests.people import Person
from tests.process import ServerProcess

Timed = tuple[float, list[int]]
"""Seconds, and the total on each public map."""

WARM_UP = 35
CONSTANTS = range(36, 45)
_players = count(1)


@dataclass(frozen=True)
class Row:
    game: str
    kind: str
    template: Template
    # The least speed-ups: of an upload over DMOJ and the usual way, and of our judge over that.
    over_dmoj: int | None
    over_usual: int
    alone_over_usual: int | None

    @property
    def name(self) -> str:
        return f"{self.game}, {self.kind}"


def importing(module: str) -> Template:
    return Template(f"import {module}\n\n{files.COMMIT.template}")


EXPLORER = Template('# Version $k\ndef decide(state):\n    return "explore"\n')
ROWS = [
    Row("farm", "plain", files.COMMIT, 5, 10, 20),
    Row("farm", "using random", files.RANDOM_LOOKS, 5, 10, None),
    Row("farm", "using print", files.PRINT_EACH_ROUND, 5, 10, None),
    Row("bandit", "epsilon-greedy", files.EPSILON_GREEDY, 3, 4, None),
    Row("farm", "importing NumPy", importing("numpy"), None, 10, 10),
    Row("farm", "importing scipy.stats", importing("scipy.stats"), None, 20, 20),
    Row("farm", "exploring in every round", EXPLORER, None, 4, 4),
    Row("noisy-farm", "commit-K", files.COMMIT, None, 4, 4),
    Row("bandit", "greedy", files.GREEDY, None, 4, 4),
]


def timed(judging: Callable[[], list[int]]) -> Timed:
    start = time.perf_counter()
    totals = judging()
    return time.perf_counter() - start, totals


def upload(player: Person, game: Game, source: str) -> list[int]:
    verdict = player.submit(source, contest=game.name)
    assert verdict["status"] == "accepted", verdict["error"]
    return [round(each["total"] * game.scale) for each in verdict["maps"]]


def judge_alone(judge: Judge, game: Game, source: str) -> list[int]:
    batch = judge.play(Work(source, game, PUBLIC_SEEDS, Limits()))
    return [result.total for result in batch.results]


def time_one_file(
    server: ServerProcess, judge: Judge, dmoj: Dmoj | None, game: Game, source: str
) -> dict[str, Timed]:
    with server.teacher() as teacher, server.person() as player:
        player.join(f"player {next(_players)}")
        wait_until_idle(teacher)
        ways = {"upload": timed(partial(upload, player, game, source))}
        wait_until_idle(teacher)  # Or the upload's practice maps would slow the other ways.
    ways["alone"] = timed(partial(judge_alone, judge, game, source))
    for pinned, suffix in ((False, ""), (True, ", pinned")):
        if dmoj:
            ways[f"DMOJ{suffix}"] = dmoj.judge(source, game.name, pinned)
        usual = partial(judge_the_usual_way, source, game, PUBLIC_SEEDS, pinned)
        ways[f"usual way{suffix}"] = timed(usual)
    return ways


def measure(server: ServerProcess, judge: Judge, dmoj: Dmoj | None, row: Row) -> dict[str, float]:
    """Each way's median milliseconds. The ways take turns, so that a slow spell hits them all."""
    game = make_game(row.game)
    times = defaultdict(list)
    for k in (WARM_UP, *CONSTANTS):
        # The heading keeps two rows from sharing a file, whose stored result could be reused.
        source = f"# {row.name}\n{row.template.substitute(k=k)}"
        ways = time_one_file(server, judge, dmoj, game, source)
        for way, (seconds, totals) in ways.items():
            if totals != ways["upload"][1]:
                sys.exit(f"{row.name}, K = {k}: the totals differ between upload and {way}.")
            if k != WARM_UP:
                times[way].append(1000 * seconds)
    return {way: median(each) for way, each in times.items()}


def report(findings: Findings, row: Row, times: dict[str, float]) -> None:
    for what, ours, peer, bound in (
        ("upload", times["upload"], "DMOJ", row.over_dmoj),
        ("upload", times["upload"], "usual way", row.over_usual),
        ("judge alone", times["alone"], "DMOJ", None),
        ("judge alone", times["alone"], "usual way", row.alone_over_usual),
    ):
        if peer not in times:
            continue
        theirs, pinned = times[peer], times[f"{peer}, pinned"]
        label = f"{row.name}: {what} against {peer}"
        figure = (
            f"{ours:.1f} ms; {peer} {theirs:.0f} ms ({theirs / ours:.1f}x), "
            f"pinned {pinned:.0f} ms ({pinned / ours:.1f}x)"
        )
        if bound:
            findings.check(label, figure, theirs >= bound * ours, f"{bound}x unpinned")
        else:
            findings.note(label, figure)


def main() -> None:
    rows = chosen({row.name: row for row in ROWS}, sys.argv[1:])
    with Findings() as findings, ExitStack() as stack:
        dmoj = None
        if any(row.over_dmoj for row in rows):
            try:
                dmoj = stack.enter_context(running_dmoj())
            except DmojFailed as failure:
                print(failure, file=sys.stderr)
                findings.check("DMOJ", "not measured", False, "it must run")
        server, judge = stack.enter_context(new_server()), stack.enter_context(Judge())
        judge.start()
        with server.teacher() as teacher:
            for game in sorted({row.game for row in rows}):
                open_contest(teacher, game)
        for row in rows:
            report(findings, row, measure(server, judge, dmoj if row.over_dmoj else None, row))


if __name__ == "__main__":
    main()
