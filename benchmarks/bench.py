"""How quickly the bench starts and plays, through the installed command."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

NODEFARM = str(Path(sys.executable).with_name("nodefarm"))
MAPS = 10_000
KAGGLE_SECONDS_A_GAME = 0.106
"""kaggle-environments 1.33 on the same game, with no sandbox."""
LEAST_SPEED_UP = 200


def timed(command: list[str], times: int) -> tuple[float, bytes]:
    """The median wall time, and the last output."""
    seconds = []
    for _ in range(times):
        start = time.perf_counter()
        output = subprocess.check_output(command)
        seconds.append(time.perf_counter() - start)
    return statistics.median(seconds), output


def within(label: str, seconds: float, bound: float) -> bool:
    print(f"{label}: {seconds:.2f} s (at most {bound:.2f})")
    return seconds <= bound


def main() -> int:
    typer, _ = timed([sys.executable, "-c", "import typer"], 9)
    scipy, _ = timed([sys.executable, "-c", "import scipy.special"], 9)
    print(f"import typer: {typer:.2f} s; import scipy.special, which makes the maps: {scipy:.2f} s")
    helping, _ = timed([NODEFARM, "--help"], 9)
    with tempfile.TemporaryDirectory() as folder:
        starter = str(Path(folder, "my.py"))
        subprocess.check_output([NODEFARM, "new", starter])
        public, _ = timed([NODEFARM, "play", starter], 9)
    many, output = timed([NODEFARM, "play", "commit-40", "--seeds", f"1-{MAPS}", "--json"], 3)
    assert len(json.loads(output)["maps"]) == MAPS

    kaggle = MAPS * KAGGLE_SECONDS_A_GAME
    met = [
        within("nodefarm --help", helping, 2 * typer),
        within("nodefarm play my.py, 20 maps", public, 2 * (typer + scipy)),
        within(f"nodefarm play commit-40, {MAPS} maps", many, kaggle / LEAST_SPEED_UP),
    ]
    print(f"{MAPS / many:.0f} games a second, {kaggle / many:.0f} times kaggle-environments")
    return 0 if all(met) else 1


if __name__ == "__main__":
    sys.exit(main())
