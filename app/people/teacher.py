"""The teacher's token, and the staff's browser sessions."""

import hmac
from contextlib import closing
from datetime import UTC, datetime, timedelta

from sqlmodel import Session, col, delete

from app.actions import record
from app.clock import now
from app.errors import Conflict
from app.private_files import private_draft
from app.settings import SHORTEST_TOKEN, Settings
from app.store.database import Database
from app.store.faults import CANNOT_WRITE
from app.store.folder import DataFolder
from app.store.migrate import format_of, known_formats
from app.store.tables import TeacherSession
from app.tokens import fingerprint, new_token
from engine.text import N_, BadInput

SESSION_LENGTH = timedelta(hours=12)
LONG_AGO = datetime.fromtimestamp(0, UTC)


class TeacherToken:
    def __init__(self, settings: Settings) -> None:
        self.file = DataFolder(settings.data).teacher_token
        self._setting = settings.teacher_token
        self._unsaved: dict[str, TeacherSession] = {}
        """Opened or closed while the disk was full, which must not keep the teacher out."""

    @property
    def is_from_environment(self) -> bool:
        return self._setting is not None

    @property
    def value(self) -> str:
        """Read each time, so that a rotation holds at once, whichever process made it."""
        if self._setting:
            return self._setting.get_secret_value()
        token = self.file.read_text(encoding="utf-8").strip() if self.file.exists() else ""
        if len(token) < SHORTEST_TOKEN:
            raise BadInput(
                "no_token",
                N_(
                    "There is no teacher's token in %(path)s. Starting the server makes one, "
                    "unless it is given one in NODEFARM_TEACHER_TOKEN."
                ),
                path=self.file.parent,
            )
        return token

    def ensure(self) -> None:
        if self.is_from_environment:
            # Or `nodefarm token`, in another shell, would show and rotate one that is not in use.
            self.file.unlink(missing_ok=True)
        try:
            _ = self.value
        except BadInput:
            self.rotate()

    def rotate(self) -> None:
        if self.is_from_environment:
            raise Conflict(
                "token_from_environment",
                N_(
                    "The token comes from NODEFARM_TEACHER_TOKEN. To replace it, "
                    "change that variable and restart the server."
                ),
            )
        with private_draft(self.file) as file:
            file.write(f"{new_token()}\n".encode())

    def matches(self, offered: str) -> bool:
        return hmac.compare_digest(fingerprint(offered), fingerprint(self.value))

    def open_session(self, db: Database, assistant_id: int | None = None) -> str:
        """Returns the cookie."""
        self._set_expiry(db, cookie := new_token(), now() + SESSION_LENGTH, assistant_id)
        return cookie

    def close_session(self, db: Database, cookie: str) -> None:
        self._set_expiry(db, cookie, LONG_AGO)

    def find_session(self, session: Session, cookie: str) -> TeacherSession | None:
        hash_ = self._session_hash(cookie)
        found = self._unsaved.get(hash_) or session.get(TeacherSession, hash_)
        return found if found and found.expires_at > now() else None

    def _set_expiry(
        self, db: Database, cookie: str, expiry: datetime, assistant_id: int | None = None
    ) -> None:
        hash_ = self._session_hash(cookie)
        row = TeacherSession(token_hash=hash_, expires_at=expiry, assistant_id=assistant_id)
        try:
            with db.write(visible=False) as session:
                session.merge(row)
                session.exec(delete(TeacherSession).where(col(TeacherSession.expires_at) < now()))
            self._unsaved.pop(row.token_hash, None)
        except CANNOT_WRITE:
            self._unsaved[row.token_hash] = row

    def _session_hash(self, cookie: str) -> str:
        # With the token mixed in, a new token ends every session of the old one.
        return fingerprint(f"{cookie}:{self.value}")


def rotate_from_outside(teacher: TeacherToken) -> None:
    """Rotate and log it, whether or not a server is using the folder."""
    _ = teacher.value  # A folder without a token gets none: its server may be using another.
    database = DataFolder(teacher.file.parent).database
    can_log = format_of(database) in known_formats()
    teacher.rotate()
    if can_log:
        with closing(Database(database)) as db, db.write() as session:
            record(session, "token_rotated")
