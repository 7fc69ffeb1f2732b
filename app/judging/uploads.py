"""Uploads and trials, from the queue to their verdict."""

import threading
from collections import deque
from functools import partial

from sqlmodel import col, select

from app.judging.faults import RETRY_SECONDS
from app.judging.queue import Job, JobQueue, Priority
from app.judging.waiters import Waiters
from app.store.database import Database
from app.store.faults import CANNOT_WRITE
from app.store.tables import Contest, Source, Submission
from app.submissions.receiving import record_verdict, work_of
from engine.results import BatchResult
from engine.work import Work


class Uploads:
    def __init__(
        self, db: Database, queue: JobQueue, waiters: Waiters, stopping: threading.Event
    ) -> None:
        self.db, self.queue, self.waiters, self.stopping = db, queue, waiters, stopping

    def add_unjudged(self) -> None:
        with self.db.read() as session:
            queued = select(Submission, Contest, Source.text).join(Contest).join(Source)
            queued = queued.where(Submission.status == "queued").order_by(col(Submission.id))
            for submission, contest, text in session.exec(queued).all():
                self.add(submission, work_of(submission, contest, text))

    def add(self, submission: Submission, work: Work) -> None:
        """Its one batch is numbered with the submission's id."""
        id_, owner = submission.id, ("player", submission.player_id)
        store = partial(self._store, submission, work)
        self.queue.add(
            Job(f"submission {id_}", Priority.UPLOAD, owner, deque([id_]), lambda _: work, store)
        )

    def _store(self, submission: Submission, work: Work, id_: int, played: BatchResult) -> None:
        """A full disk is no fault of this upload, so its verdict waits until there is room."""
        while True:
            try:
                with self.db.write(durable=False, visible=bool(submission.version)) as session:
                    record_verdict(session, submission, work, played)
                return self.waiters.notify(("submission", id_))
            except CANNOT_WRITE as error:
                self.queue.faults.record(f"submission {id_}", error)
                if self.stopping.wait(RETRY_SECONDS):
                    raise

    def waiting(self) -> list[int]:
        """Submissions' ids, the next to be judged first."""
        return [id_ for job in self.queue.waiting(Priority.UPLOAD) for id_ in list(job.pending)]

    def running(self) -> list[int]:
        return [task.batch for task in self.queue.running(Priority.UPLOAD)]

    def held(self) -> list[int]:
        return [id_ for job in self.queue.holding(Priority.UPLOAD) for id_ in job.held]
