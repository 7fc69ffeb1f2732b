"""300 students upload within 10 s, during an official run, while 300 viewers watch the board."""

import asyncio
import random
import statistics
import time
from collections import Counter

import httpx

from app.demo import entrants
from benchmarks.classes import enter, new_server
from benchmarks.measure import Findings
from engine.games import make_game
from tests.people import NO_CERTIFICATES, commit

STUDENTS = VIEWERS = 300
WINDOW_SECONDS = 10
# Six of the ten seconds, spent computing: the file that a busy server would wrongly time out.
HARD_WORKER = """
import time
start = time.process_time()
while time.process_time() - start < 0.3:
    pass
""" + commit(40)


class Rush:
    def __init__(self, url: str) -> None:
        self.url = url
        self.statuses: Counter[int] = Counter()
        self.verdicts: Counter[str] = Counter()
        self.waits: list[float] = []
        self.refreshes = 0

    def client(self) -> httpx.AsyncClient:
        async def count(response: httpx.Response) -> None:
            self.statuses[response.status_code] += 1

        return httpx.AsyncClient(
            base_url=self.url,
            timeout=180,
            verify=NO_CERTIFICATES,
            trust_env=False,
            event_hooks={"response": [count]},
        )

    async def study(self, nickname: str, source: str, delay: float) -> None:
        await asyncio.sleep(delay)
        async with self.client() as client:
            await client.post("/api/players", json={"nickname": nickname})
            start = time.perf_counter()
            files = {"file": ("strategy.py", source)}
            id_ = (await client.post("/api/contests/main/submissions", files=files)).json()["id"]
            verdict = (await client.get(f"/api/submissions/{id_}?wait=170")).json()
            self.waits.append(time.perf_counter() - start)
            self.verdicts[verdict["error"]["kind"] if verdict["error"] else verdict["status"]] += 1

    async def watch(self) -> None:
        etag = ""
        async with (
            self.client() as client,
            client.stream("GET", "/api/contests/main/events") as live,
        ):
            async for line in live.aiter_lines():
                if line.startswith("event:"):
                    etag = (
                        await client.get("/contests/main/table", headers={"If-None-Match": etag})
                    ).headers["etag"]
                    self.refreshes += 1

    async def happen(self, students: list[tuple[str, str]]) -> None:
        viewers = [asyncio.create_task(self.watch()) for _ in range(VIEWERS)]
        await asyncio.sleep(2)
        dice = random.Random(1)
        await asyncio.gather(
            *(self.study(*each, dice.uniform(0, WINDOW_SECONDS)) for each in students)
        )
        for viewer in viewers:
            if viewer.done():
                viewer.result()
            viewer.cancel()


def main() -> None:
    everyone = entrants(make_game(), 60 + STUDENTS - 3)
    students = everyone[60:] + [(f"hard worker {number}", HARD_WORKER) for number in range(3)]
    with new_server() as server, Findings() as findings:
        enter(server, everyone[:60])
        teacher = server.teacher()
        run = teacher.start_run(maps=10_000)
        rush = Rush(server.url)
        asyncio.run(rush.happen(students))
        running = teacher.run_result(run, wait=0)["status"] == "running"
        failed = sum(count for status, count in rush.statuses.items() if status >= 500)
        on_board = len(teacher.board()["entries"]) - 60
        findings.check("The official run lasted throughout", str(running), running, "True")
        findings.check(f"5xx among {rush.statuses.total()} replies", str(failed), not failed, "0")
        findings.check(
            "Verdicts",
            str(dict(rush.verdicts)),
            rush.verdicts == {"accepted": STUDENTS},
            "all accepted",
        )
        findings.check("New entries on the board", str(on_board), on_board == STUDENTS, "300")
        findings.note("Board refreshes by viewers", str(rush.refreshes))
        cuts = statistics.quantiles(rush.waits, n=20)
        figure = f"{cuts[9]:.2f} s, {cuts[18]:.2f} s"
        findings.check("Verdicts: median, 95th percentile", figure, cuts[9] < 1, "a median of 1 s")


if __name__ == "__main__":
    main()
