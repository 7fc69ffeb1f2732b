"""Starts the DMOJ judge in an environment of its own, which uv builds once and then caches."""

import json
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO, Any

from engine.games import make_game
from engine.one_file.game import FileGame
from engine.seeds import PUBLIC_SEEDS, luck_of

REQUIREMENT = "dmoj==4.1.0"
RUNTIME = "/usr/bin/python3"
"""The system's Python, which DMOJ's sandbox allows as it is."""
NEEDS = (
    f"{REQUIREMENT} is built from source. It needs uv, {RUNTIME}, permission for ptrace, and "
    "(on Debian) the packages gcc, g++, python3-dev and libseccomp-dev."
)
HERE = Path(__file__).parent


class DmojFailed(Exception):
    """DMOJ could not be started, or gave no totals."""


def public_maps(files: Sequence[FileGame]) -> dict[str, list[dict[str, Any]]]:
    """The maps as plain data. `opening` is the line that starts the player's game."""
    farm, bandit = make_game("farm"), make_game("bandit")
    maps: dict[str, list[dict[str, Any]]] = {"farm": [], "bandit": []}
    for seed in PUBLIC_SEEDS:
        field, machine = farm.make_map(seed), bandit.make_map(seed)
        opening = (farm.rounds, farm.blocks, field.fee, field.yields[0], field.family)
        maps["farm"].append(
            {
                "opening": " ".join(map(str, (luck_of(seed), *opening))),
                "rounds": farm.rounds,
                "fee": field.fee,
                "yields": field.yields,
            }
        )
        maps["bandit"].append(
            {
                "opening": f"{luck_of(seed)} {bandit.rounds} {bandit.arms}",
                "rounds": bandit.rounds,
                "means": machine.means,
                "outcomes": [
                    "".join(str(machine.reveal(arm, pull)) for pull in range(bandit.rounds))
                    for arm in range(bandit.arms)
                ],
            }
        )
    for game in files:
        maps[problem_of(game.name)] = [
            {
                "opening": f"{luck_of(seed)} {game.rounds}",
                "seed": seed,
                "source": game.source,
                "families": list(game.families),
                "parameters": {key: getattr(game, key) for key in game.description.parameters},
            }
            for seed in PUBLIC_SEEDS
        ]
    return maps


def problem_of(game: str) -> str:
    return game.partition("@")[0]


class Dmoj:
    def __init__(self, process: "subprocess.Popen[bytes]", log: IO[bytes]) -> None:
        self.process = process
        self.log = log
        self.player = (HERE / "player.py").read_text(encoding="utf-8")

    def ask(self, request: object) -> dict[str, Any]:
        assert self.process.stdin and self.process.stdout
        with suppress(BrokenPipeError):  # Then there is no reply either, and the log says why.
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            self.process.stdin.flush()
        if reply := self.process.stdout.readline():
            return json.loads(reply)
        self.log.seek(0)
        last_lines = self.log.read().decode(errors="replace").strip().splitlines()[-20:]
        raise DmojFailed("\n".join(["DMOJ stopped:", *last_lines, NEEDS]))

    def judge(self, source: str, game: str, pinned: bool = False) -> tuple[float, list[int]]:
        """The seconds to DMOJ's verdict, by a clock in its own process, and the public totals."""
        game = problem_of(game)
        reply = self.ask([game, f"{self.player}\nmain({game!r}, {source!r})\n", pinned])
        if "error" in reply:
            raise DmojFailed(f"DMOJ did not accept the file: {reply['error']}")
        return reply["seconds"], reply["totals"]


@contextmanager
def running_dmoj(files: Sequence[FileGame] = ()) -> Iterator[Dmoj]:
    for program in ("uv", RUNTIME):
        if not shutil.which(program):
            raise DmojFailed(f"{program} is missing. {NEEDS}")
    command = ["uv", "run", "--no-project", "--isolated", "--python", RUNTIME]
    command += ["--with", REQUIREMENT, "python", str(HERE / "judge.py"), RUNTIME]
    pipe = subprocess.PIPE
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=log)
        try:
            dmoj = Dmoj(process, log)
            dmoj.ask(public_maps(files))
            yield dmoj
        finally:
            process.communicate()  # The judge ends with its input.
