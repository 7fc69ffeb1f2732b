"""A running DMOJ judge, in DMOJ's own environment: a JSON line in, a JSON line out.

The first line in holds every game's maps, and each later one a program to judge. The grader and
the maps stay in memory, so that DMOJ loads neither for a submission.
"""

import json
import marshal
import os
import sys
import tempfile
import time
from functools import cache
from itertools import count
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from dmoj import executors, judgeenv
from dmoj.cli import LocalJudge, LocalPacketManager
from dmoj.graders.interactive import InteractiveGrader, Interactor, WrongAnswer
from dmoj.judge import Submission
from dmoj.problem import TestCase
from dmoj.result import CheckerResult, Result

sys.path.append(str(Path(__file__).parents[2]))
from engine.one_file.chance import Chance  # The same luck, so that the totals can be compared.

SECONDS = 10
KIBIBYTES = 512 * 2**10
MAPS: dict[str, list[dict[str, Any]]] = {}


def referee_farm(interactor: Interactor, map_: dict[str, Any]) -> int:
    yields, fee, left = map_["yields"], map_["fee"], map_["rounds"] - 1
    current, visited, total = 0, 1, yields[0]
    while left > 0:
        for move in map(int, interactor.readln().split()):
            if not 0 <= move <= visited or move == len(yields):
                raise WrongAnswer("illegal move")
            if move == visited:
                visited += 1
                interactor.writeln(yields[move])
            total += yields[move] if move == current else yields[move] - fee
            current = move
            left -= 1
    return total


def referee_bandit(interactor: Interactor, map_: dict[str, Any]) -> int:
    means, total = map_["means"], 0
    outcomes = [iter(each) for each in map_["outcomes"]]
    # The pipes themselves, as the interactor's conversions add up over 20,000 round trips.
    receive, replies = interactor.process.stdout.readline, interactor.process.stdin.fileno()
    for _ in range(map_["rounds"]):
        arm = int(receive())
        if not 0 <= arm < len(means):
            raise WrongAnswer("illegal move")
        os.write(replies, b"1\n" if next(outcomes[arm]) == "1" else b"0\n")
        total += means[arm]
    return total


@cache
def play_of(source: str) -> Any:
    names: dict[str, Any] = {}
    exec(source, names)
    return names["play"]


def require(condition: object, reason: str = "") -> None:
    if not condition:
        raise WrongAnswer("illegal move")


def referee_file(interactor: Interactor, map_: dict[str, Any]) -> int:
    """The game's own file, with none of our checks on it, and the quickest encoding there is."""
    chance, families = Chance(map_["seed"]), map_["families"]
    family = families[int(chance.random() * len(families))]
    game = SimpleNamespace(random=chance, family=family, score=0, require=require)
    script = play_of(map_["source"])(game, **map_["parameters"])
    receive, replies = interactor.process.stdout.readline, interactor.process.stdin.fileno()
    decode = json.JSONDecoder().raw_decode
    receive()  # The player has read the opening, and none of what follows with it.
    try:
        seen = next(script)
        for round_ in count(1):
            os.write(replies, marshal.dumps(seen))
            chance.start_round(round_)
            seen = script.send(decode(receive().decode())[0])
    except StopIteration:
        os.write(replies, marshal.dumps(None))
    receive()
    return round(game.score * 10**6)


class Grader(InteractiveGrader):
    """One test case, and so one process, plays all the maps."""

    def interact(self, case: TestCase, interactor: Interactor) -> CheckerResult:
        referee = {"farm": referee_farm, "bandit": referee_bandit}.get(
            self.problem.id, referee_file
        )
        totals = []
        for map_ in MAPS[self.problem.id]:
            interactor.writeln(map_["opening"])
            totals.append(referee(interactor, map_))
        interactor.writeln("end")
        interactor.read()  # What the strategy printed.
        return CheckerResult(True, case.points, extended_feedback=json.dumps(totals))


class Verdict(LocalPacketManager):
    """What DMOJ would tell its site. The clock stops there, before DMOJ has tidied up."""

    def __init__(self, judge: LocalJudge) -> None:
        super().__init__(judge)
        self.reply: dict[str, Any] = {"error": "no verdict"}
        self.start = time.perf_counter()

    def test_case_status_packet(self, position: int, result: Result) -> None:
        seconds = time.perf_counter() - self.start
        if result.result_flag:
            self.reply = {"error": " ".join([*result.readable_codes(), result.feedback or ""])}
        else:
            self.reply = {"seconds": seconds, "totals": json.loads(result.extended_feedback)}

    def compile_error_packet(self, log: str) -> None:
        self.reply = {"error": log}

    def internal_error_packet(self, message: str) -> None:
        self.reply = {"error": message}


def configure(folder: Path, runtime: str) -> None:
    """A problem for each game, and Python as the only language. JSON is also YAML."""
    for game in MAPS:
        problem = folder / game
        problem.mkdir()
        (problem / "grader.py").write_text("from __main__ import Grader\n")
        definition = {"custom_judge": "grader.py", "test_cases": [{"points": 1}]}
        (problem / "init.yml").write_text(json.dumps(definition))
    settings = folder / "judge.yml"
    settings.write_text(
        json.dumps({"problem_storage_globs": [f"{folder}/*"], "runtime": {"python3": runtime}})
    )
    sys.argv[1:] = ["--config", str(settings), "--no-ansi"]
    judgeenv.load_env(cli=True)
    judgeenv.only_executors.add("PY3")
    executors.load_executors()
    if "PY3" not in executors.executors:
        sys.exit(f"DMOJ's sandbox failed its self-test with {runtime}.")


def main() -> None:
    replies, sys.stdout = sys.stdout, sys.stderr
    MAPS.update(json.loads(sys.stdin.readline()))
    cores = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as folder:
        configure(Path(folder), runtime=sys.argv[1])
        judge, ids = LocalJudge(), count(1)
        print(json.dumps({"ready": True}), file=replies, flush=True)
        while line := sys.stdin.readline():
            game, program, pinned = json.loads(line)
            os.sched_setaffinity(0, {max(cores)} if pinned else cores)
            submission = Submission(next(ids), game, "PY3", program, SECONDS, KIBIBYTES, False, {})
            judge.packet_manager = verdict = Verdict(judge)
            judge.begin_grading(submission, blocking=True)
            print(json.dumps(verdict.reply), file=replies, flush=True)


if __name__ == "__main__":
    main()
