"""How near a run's estimate is to the time that it then takes, for each game, small and large."""

import sys
import time

from app.demo import entrants
from benchmarks.classes import new_server, wait_until_idle
from benchmarks.measure import Findings, chosen
from engine.game import Game
from engine.games import make_game
from engine.house import shown_house
from tests.people import Person, ok

LARGEST_FARM = {"rounds": 5000, "blocks": 5000}
# The game, its parameters, entries and maps: enough for each run to take ten seconds or more.
CASES = {
    "farm, default": ("farm", {}, 30, 2000),
    "farm, largest": ("farm", LARGEST_FARM, 16, 300),
    "noisy-farm, default": ("noisy-farm", {}, 12, 1000),
    "noisy-farm, largest": ("noisy-farm", LARGEST_FARM, 4, 300),
    "bandit, default": ("bandit", {}, 12, 400),
    "bandit, largest": ("bandit", {"rounds": 10_000, "arms": 100}, 4, 300),
}
LAST_SECONDS = 1.0
"""The page rounds what is left to whole seconds, so the last of them is not judged."""


def skip_practice(teacher: Person, game: Game) -> None:
    """The practice maps would take minutes to settle, and an archived contest plays none."""
    while len((board := teacher.board("timed"))["house"] + board["targets"]) < len(
        shown_house(game)
    ):
        time.sleep(0.5)
    ok(teacher.patch("/api/contests/timed", json={"archived": True}))
    wait_until_idle(teacher)


def main() -> None:
    with Findings() as findings:
        for name in chosen({name: name for name in CASES}, sys.argv[1:]):
            game, parameters, count, maps = CASES[name]
            with new_server() as server:
                teacher = server.teacher()
                settings = {"slug": "timed", "game": game, "parameters": parameters}
                ok(teacher.post("/api/contests", json=settings))
                for nickname, source in entrants(make_game(game, parameters), count):
                    server.person().join(nickname).submit(source, contest="timed")
                skip_practice(teacher, make_game(game, parameters))
                before = ok(teacher.post("/api/contests/timed/runs/estimate", json={"maps": maps}))
                began, run, told = time.monotonic(), teacher.start_run("timed", maps=maps), []
                while (state := teacher.run_result(run, wait=0.5))["status"] != "done":
                    if state["progress"] >= 0.1 and state["seconds_left"]:
                        told.append((time.monotonic(), state["seconds_left"]))
                end = time.monotonic()
            ratios = [left / (end - at) for at, left in told if end - at > LAST_SECONDS]
            earlier = [left / (end - at) for at, left in told if end - at > 5 * LAST_SECONDS]
            figure = (
                f"{min(ratios):.2f} to {max(ratios):.2f} of the time left ({min(earlier):.2f} to "
                f"{max(earlier):.2f} until the last 5 s); {before['entries']} "
                f"entries took {end - began:.0f} s, estimated {before['seconds']:.0f} s beforehand"
            )
            findings.check(name, figure, min(ratios) >= 1 / 1.5 and max(ratios) <= 1.5, "1.5x")


if __name__ == "__main__":
    main()
