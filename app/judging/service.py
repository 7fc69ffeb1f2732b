"""The judges at work: one thread for each, which spends its time waiting on the judge's process."""

import threading
import time
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial

from sqlmodel import col, select

from app.judging.backlog import Backlog, Kind, Task
from app.judging.clerk import Clerk
from app.judging.faults import Faults
from app.judging.feeder import Feeder
from app.judging.uploads import Upload, UploadQueue
from app.judging.verdicts import RETRY_SECONDS, Verdicts
from app.judging.waiting import News
from app.settings import Settings
from app.store.batches import pack
from app.store.database import Database
from app.store.sources import source_text
from app.store.tables import Submission
from engine.results import BatchResult
from engine.work import Work
from sandbox.judge import Judge
from sandbox.selftest import self_test

ROUND_SECONDS = 0.25
SPARE_JUDGES = 4
# Stopping a task costs a restart of its judge, so a quick one is left to end.
PATIENCE_SECONDS = 1.0


class Judging:
    def __init__(self, db: Database, settings: Settings) -> None:
        judges = settings.judges
        self.db = db
        self.uploads = UploadQueue()
        self.backlog = Backlog()
        self.faults = Faults()
        self.news = News()
        self._warm_judges = min(max(2, judges), 8)
        self.upload_judges = [Judge() for _ in range(self._warm_judges + SPARE_JUDGES)]
        self.background_judges = [Judge(background=True) for _ in range(judges)]
        self.stopping = threading.Event()
        self._clerk = Clerk(db, self.backlog, self.uploads, self.news)
        self._threads: list[threading.Thread] = []
        self._playing: dict[Judge, Task] = {}
        self._source = lru_cache(maxsize=128)(self._read_source)
        self.feeder: Feeder | None = None
        self._played_here: tuple[Kind, ...] = ("house", "run", "practice")
        if settings.broker_url:
            self.feeder = Feeder(
                self, settings.broker_url.get_secret_value(), settings.lease_seconds
            )
            self._played_here = ("house", "practice")

    def start(self) -> None:
        self_test(self.upload_judges[0])
        self._fill_boards(self.upload_judges[0])
        with self.db.read() as session:
            queued = select(Submission.id, Submission.player_id).where(
                Submission.status == "queued"
            )
            for id_, player_id in session.exec(queued.order_by(col(Submission.id))):
                self.uploads.add(Upload(id_, player_id))
        verdicts = Verdicts(self.db, self.uploads, self.news, self.stopping, self._report)
        for ahead, judge in enumerate(self.upload_judges):
            if ahead < self._warm_judges:
                self._spawn(partial(verdicts.keep_judging, judge))
            else:
                self._spawn(partial(verdicts.stand_by, judge, ahead))
        for judge in self.background_judges:
            self._spawn(partial(self._judge_backlog, judge))
        if self.feeder:
            self._spawn(self.feeder.run)
        self._spawn(self._keep_books)

    def _fill_boards(self, judge: Judge) -> None:
        """Play the reference rows before the first visitor, so that no board is ever blank."""
        self._clerk.do_round()
        while task := self.backlog.take(("house",), wait=False):
            self._play(judge, task)
        self._clerk.do_round()

    def _spawn(self, loop: Callable[[], None]) -> None:
        self._threads.append(threading.Thread(target=loop, daemon=True))
        self._threads[-1].start()

    def stop(self) -> None:
        """Whatever is unfinished is still in the database, for the next start."""
        self.stopping.set()
        self.uploads.close()
        self.backlog.close()
        self.wake()
        judges = (*self.upload_judges, *self.background_judges)
        for thread in self._threads:
            while thread.is_alive():
                for judge in judges:
                    judge.interrupt()
                thread.join(0.05)
        for judge in judges:
            judge.close()

    def is_working(self) -> bool:
        return all(thread.is_alive() for thread in self._threads)

    def run_judges(self) -> int:
        """How many play official blocks. With a broker, that is the workers' alone."""
        return self.feeder.judges() if self.feeder else len(self.background_judges)

    def wake(self) -> None:
        """Act on a change to runs or contests now, rather than in a quarter of a second."""
        self.backlog.attention.set()

    def retry_held(self) -> None:
        self.uploads.retry_held()
        self.backlog.retry_held()

    def work_of(self, task: Task) -> Work:
        work = task.batch.maps.work(self._source(task.source_hash), task.block)
        return replace(work, series=str(task.batch.name))

    def finish(self, task: Task, played: BatchResult) -> None:
        maps = task.batch.maps
        if task.batch.name.kind == "practice":  # No page shows what is printed there.
            played = replace(played, output="", output_cut=False)
        self.backlog.finish(task, pack(maps.game, task.source_hash, played, maps.keys[task.block]))

    def fail(self, task: Task, error: Exception) -> None:
        self._report(f"{task.batch.name}, block {task.block + 1}", error)
        self.backlog.fail(task)

    def _read_source(self, hash_: str) -> str | None:
        with self.db.read() as session:
            return source_text(session, hash_)

    def _judge_backlog(self, judge: Judge) -> None:
        while task := self.backlog.take(self._played_here):
            self._play(judge, task)

    def _play(self, judge: Judge, task: Task) -> None:
        self._playing[judge] = task
        try:
            self.finish(task, judge.play(self.work_of(task)))
        except Exception as error:
            if judge in self._playing:
                self.fail(task, error)
            else:
                self.backlog.release(task)
        self._playing.pop(judge, None)

    def _keep_books(self) -> None:
        while True:
            self.backlog.attention.clear()
            try:
                self._clerk.do_round()
            except Exception as error:
                self._report("storing results", error)
                self.stopping.wait(RETRY_SECONDS)
            if self.stopping.is_set():
                return
            self._make_way()
            self.backlog.attention.wait(ROUND_SECONDS)

    def _make_way(self) -> None:
        for judge, task in list(self._playing.items()):
            slow = time.monotonic() - task.taken_at > PATIENCE_SECONDS
            if slow and self.backlog.is_in_the_way(task, self._played_here):
                self._playing.pop(judge, None)  # Tells its thread that the stop is no fault.
                judge.interrupt()

    def _report(self, subject: str, error: Exception) -> None:
        if not self.stopping.is_set():
            self.faults.record(subject, error)
