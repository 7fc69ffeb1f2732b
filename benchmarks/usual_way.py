"""The usual way to judge: bubblewrap, a fresh Python, and the state as a JSON line each round."""

import json
import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from pathlib import Path

from engine.game import Game
from engine.seeds import luck_of
from engine.strategy.surroundings import ENVIRONMENT

PLAYER = """
import io, json, sys, types

code = compile(open("/strategy.py", encoding="utf-8").read(), "strategy.py", "exec")
answers, sys.stdout = sys.stdout, io.StringIO()
for line in sys.stdin:
    fields = json.loads(line)
    if isinstance(fields, int):  # A new map, and what `random` starts from on it.
        if "random" in code.co_names:
            import random
            random.seed(fields)
        strategy = sys.modules["strategy"] = types.ModuleType("strategy")
        exec(code, vars(strategy))
        memory = {}
        continue
    fields["memory"] = memory
    answer = strategy.decide(types.SimpleNamespace(**fields))
    print(json.dumps(answer, default=int), file=answers, flush=True)
"""


def judge_the_usual_way(
    source: str, game: Game, seeds: Sequence[str], pinned: bool = False
) -> list[int]:
    """The totals of a strategy that does not fail, from one sandbox for all the seeds."""
    cores = os.sched_getaffinity(0)
    with tempfile.TemporaryDirectory() as folder:
        strategy = Path(folder, "strategy.py")
        strategy.write_text(source, encoding="utf-8")
        try:
            if pinned:
                os.sched_setaffinity(0, {max(cores)})
            with subprocess.Popen(
                _bubblewrap(strategy),
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                env={"PATH": os.defpath, **ENVIRONMENT},
                text=True,
            ) as player:
                return [_play(player, game, seed) for seed in seeds]
        finally:
            os.sched_setaffinity(0, cores)


def _bubblewrap(strategy: Path) -> list[str]:
    command = ["bwrap", "--unshare-all", "--die-with-parent", "--proc", "/proc", "--dev", "/dev"]
    for folder in ("/usr", "/lib", "/lib64", sys.base_prefix, sys.prefix):
        command += ["--ro-bind-try", folder, folder]
    return [*command, "--ro-bind", str(strategy), "/strategy.py", sys.executable, "-c", PLAYER]


def _play(player: "subprocess.Popen[str]", game: Game, seed: str) -> int:
    assert player.stdin and player.stdout
    map_ = game.make_map(seed)
    play = game.start(map_.briefing)
    player.stdin.write(f"{luck_of(seed)}\n")
    for _ in range(game.decisions):
        player.stdin.write(json.dumps(vars(play.state())) + "\n")
        player.stdin.flush()
        play.step(play.read(json.loads(player.stdout.readline())), map_)
    return play.total(map_)
