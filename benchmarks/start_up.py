"""How soon `nodefarm --help` answers, and how soon a server serves."""

import subprocess
import sys
from functools import partial

from benchmarks.classes import new_server
from benchmarks.measure import Findings, median_seconds, seconds
from tests.process import nodefarm


def main() -> None:
    with Findings() as findings:
        bare = median_seconds(partial(subprocess.run, [sys.executable, "-c", "import typer"]), 15)
        for language in ("en", "zh"):
            ours = median_seconds(partial(nodefarm, "--help", lang=language), 15)
            figure = (
                f"{ours * 1000:.0f} ms; Python and Typer {bare * 1000:.0f} ms ({ours / bare:.1f}x)"
            )
            findings.check(f"nodefarm --help, {language}", figure, ours <= 5 * bare, "5x")
        with new_server() as server:
            server.stop()
            findings.note("nodefarm serve, until it answers", f"{seconds(server.start):.1f} s")


if __name__ == "__main__":
    main()
