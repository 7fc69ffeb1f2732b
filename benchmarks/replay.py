"""What the rules, replays and playing by hand cost, and whether a crowd of them slows judging."""

import multiprocessing
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import count
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import psutil

from tests.people import Person, commit, ok
from tests.process import ServerProcess

PLAYERS = 40
CLICKS_A_SECOND = 5
MOST_SLOWDOWN = 2.0
REPEATS = 40
CONTESTS = {
    "bandit": {"game": "bandit"},
    "largest": {"game": "bandit", "parameters": {"rounds": 10_000, "arms": 100}},
}
MOVES = {"main": [["explore", 190]], "bandit": [[0, 990]], "largest": [[0, 9990]]}


def click(person, slug, seed):
    return person.post(f"/api/contests/{slug}/play", json={"seed": seed, "answers": MOVES[slug]})


def cost(server, label, ask):
    process, waits = psutil.Process(server.process.pid), []
    ask().raise_for_status()
    used = sum(process.cpu_times()[:2])
    for _ in range(REPEATS):
        waits.append(ask().raise_for_status().elapsed.total_seconds())
    used = (sum(process.cpu_times()[:2]) - used) / REPEATS
    print(f"{label:42} {1000 * median(waits):7.1f} ms, of the server's CPU {1000 * used:6.1f} ms")


def crowd(url, slug, ready, done):
    def player(seed):
        with Person(url) as person:
            time.sleep(seed / PLAYERS)
            while not done.wait(1 / CLICKS_A_SECOND):
                ok(click(person, slug, str(seed)))
                if seed == PLAYERS - 1:
                    ready.set()

    with ThreadPoolExecutor(PLAYERS) as pool:
        list(pool.map(player, range(PLAYERS)))


def verdict_seconds(student):
    def once(k):
        start = time.perf_counter()
        assert student.submit(commit(k), route="trials")["status"] == "accepted"
        return time.perf_counter() - start

    return median(map(once, range(2, 2 + REPEATS)))


def main():
    with (
        TemporaryDirectory() as data,
        ServerProcess(Path(data), uploads_per_minute=10_000) as server,
    ):
        for slug, settings in CONTESTS.items():
            ok(server.teacher().post("/api/contests", json={"slug": slug, **settings}))
            ok(server.teacher().patch(f"/api/contests/{slug}", json={"archived": True}))
        student, seeds = server.person().join("Student"), count()
        mine = f"/contests/main/replay?a=submission:{student.submit(commit(9))['id']}"
        cost(server, "rules page", partial(student.get, "/contests/main/rules"))
        cost(server, "replay page", partial(student.get, f"{mine}&b=house:predictor"))
        fresh = "/contests/main/replay?a=house:predictor&seed="
        cost(server, "replay page, a new house game", lambda: student.get(f"{fresh}{next(seeds)}"))
        for slug in MOVES:
            cost(server, f"a late move by hand: {slug}", partial(click, student, slug, "1"))

        quiet, slowdowns = verdict_seconds(student), []
        for slug in MOVES:
            ready, done = multiprocessing.Event(), multiprocessing.Event()
            players = multiprocessing.Process(target=crowd, args=(server.url, slug, ready, done))
            players.start()
            assert ready.wait(60)
            slowdowns.append(verdict_seconds(student) / quiet)
            done.set()
            players.join()
            assert players.exitcode == 0
            label = f"a verdict while {PLAYERS} play {slug}"
            print(f"{label:42} {slowdowns[-1]:7.2f} times the quiet {1000 * quiet:.0f} ms")
    sys.exit(max(slowdowns) > MOST_SLOWDOWN)


if __name__ == "__main__":
    main()
