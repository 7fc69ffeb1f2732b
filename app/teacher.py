"""The teacher's token, and the browser sessions that it opens."""

import hmac
from datetime import timedelta

from sqlmodel import Session, col, delete

from app.clock import now
from app.settings import SHORTEST_TOKEN, Settings
from app.store.folder import DataFolder, write_private
from app.store.tables import TeacherSession
from app.tokens import fingerprint, new_token
from engine.text import N_, BadInput

SESSION_LENGTH = timedelta(hours=12)


class TeacherToken:
    def __init__(self, settings: Settings) -> None:
        self.file = DataFolder(settings.data).teacher_token
        self._setting = settings.teacher_token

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
                N_("There is no teacher's token in %(path)s. Starting the server makes one."),
                path=self.file.parent,
            )
        return token

    def ensure(self) -> None:
        try:
            _ = self.value
        except BadInput:
            self.rotate()

    def rotate(self) -> None:
        write_private(self.file, f"{new_token()}\n".encode())

    def matches(self, offered: str) -> bool:
        return hmac.compare_digest(fingerprint(offered), fingerprint(self.value))

    def open_session(self, session: Session) -> str:
        session.exec(delete(TeacherSession).where(col(TeacherSession.expires_at) < now()))
        cookie = new_token()
        expiry = now() + SESSION_LENGTH
        session.add(TeacherSession(token_hash=self._session_hash(cookie), expires_at=expiry))
        return cookie

    def find_session(self, session: Session, cookie: str) -> TeacherSession | None:
        found = session.get(TeacherSession, self._session_hash(cookie))
        return found if found and found.expires_at > now() else None

    def _session_hash(self, cookie: str) -> str:
        # With the token mixed in, a new token ends every session of the old one.
        return fingerprint(f"{cookie}:{self.value}")
