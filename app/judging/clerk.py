"""The one thread that moves background work between the database and the backlog."""

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import select

from app.contests.entries import unjudged
from app.judging.backlog import Backlog, BatchName
from app.judging.plan import wanted
from app.judging.uploads import UploadQueue
from app.judging.waiting import News
from app.runs.entries import fix_entries
from app.store.database import Database
from app.store.map_sets import played
from app.store.tables import Run, StoredBatch


class Clerk:
    """Every step can be repeated, so after any error the next round simply tries again."""

    def __init__(self, db: Database, backlog: Backlog, uploads: UploadQueue, news: News) -> None:
        self.db = db
        self.backlog = backlog
        self.uploads = uploads
        self.news = news
        self._planned_version = -1
        self._settled: set[BatchName] = set()

    def do_round(self) -> None:
        self._save()
        self._start_runs()
        if self._planned_version != (version := self.db.version):
            self._plan()
            self._planned_version = version
        self._finish_batches()

    def _save(self) -> None:
        """Store many results in one transaction. A block that has one already keeps it."""
        if rows := self.backlog.unsaved():
            with self.db.write(durable=False, visible=False) as session:
                session.connection().execute(insert(StoredBatch).on_conflict_do_nothing(), rows)
            self.backlog.mark_saved(len(rows))

    def _start_runs(self) -> None:
        with self.db.read() as session:
            queued = session.exec(select(Run).where(Run.status == "queued")).all()
        for run in queued:
            with self.db.read() as session:
                if unjudged(session, run.contest_id, run.last_upload_id):
                    continue
            with self.db.write() as session:
                if (current := session.get_one(Run, run.id)).status == "queued":
                    fix_entries(session, current)

    def _plan(self) -> None:
        under_way = self.backlog.batches()
        with self.db.read() as session:
            wishes = dict(wanted(session))
            for name in under_way.keys() - wishes.keys():
                self.backlog.drop(name)
            self._settled &= wishes.keys()
            for name, build in wishes.items():
                if name not in under_way and name not in self._settled:
                    batch = build()
                    batch.schedule(played(session, batch.maps, batch.hashes))
                    self.backlog.add(batch)

    def _finish_batches(self) -> None:
        if done := [batch for batch in self.backlog.batches().values() if not batch.missing]:
            with self.db.read() as session:
                writes = [batch.conclude(session) for batch in done if batch.conclude]
            with self.db.write(durable=False) as session:
                for write in writes:
                    write(session)
            for batch in done:
                self.backlog.drop(batch.name)
                self.news.announce(batch.name)
                if not batch.conclude:  # Nothing in the database says that it is finished.
                    self._settled.add(batch.name)
