"""What the thread of an upload judge does."""

import threading
from collections.abc import Callable
from dataclasses import dataclass

from sqlalchemy.exc import OperationalError

from app.judging.uploads import SLOW_SECONDS, Upload, UploadQueue
from app.judging.waiting import News
from app.store.database import Database
from app.store.tables import Submission
from app.submissions.receiving import record_verdict, work_of
from engine.results import BatchResult
from engine.work import Work
from sandbox.judge import Judge

RETRY_SECONDS = 1.0


@dataclass(frozen=True)
class Verdicts:
    db: Database
    uploads: UploadQueue
    news: News
    stopping: threading.Event
    report: Callable[[str, Exception], None]

    def keep_judging(self, judge: Judge) -> None:
        try:
            judge.start()
        except Exception as error:
            self.report("start", error)
        while upload := self.uploads.take():
            self._judge(judge, upload)

    def stand_by(self, judge: Judge, ahead: int) -> None:
        """Work only while slow files hold as many judges as are ahead of this one.

        Sharing a core is fair to those files, since waiting for one is not charged.
        """
        while not self.stopping.wait(SLOW_SECONDS / 2):
            while self.uploads.slow() >= ahead and (upload := self.uploads.take(wait=False)):
                self._judge(judge, upload)

    def _judge(self, judge: Judge, upload: Upload) -> None:
        try:
            with self.db.read() as session:
                submission = session.get_one(Submission, upload.id)
                work = work_of(session, submission)
            self._store(submission, work, judge.play(work))
        except Exception as error:
            self.report(f"submission {upload.id}", error)
            self.uploads.fail(upload)
        else:
            self.uploads.finish(upload)
            self.news.announce(("submission", upload.id))

    def _store(self, submission: Submission, work: Work, played: BatchResult) -> None:
        """A full disk is no fault of this upload, so its verdict waits until there is room."""
        is_trial = submission.version is None
        while True:
            try:
                with self.db.write(durable=False, visible=not is_trial) as session:
                    return record_verdict(session, submission.id, work, played)
            except OperationalError as error:
                self.report(f"submission {submission.id}", error)
                if self.stopping.wait(RETRY_SECONDS):
                    raise
