"""Joining the class and coming back to it. A code of the other kind is recognised as such."""

from datetime import timedelta

from sqlmodel import Session, col, delete, select

from app.actions import record_for_student
from app.clock import now
from app.errors import Conflict, NotSignedIn
from app.people import admission, players
from app.people.nicknames import read_nickname
from app.store.tables import Device, Player
from app.tokens import fingerprint
from engine.text import N_

RETRY_WITHIN = timedelta(days=1)


def join(
    session: Session, nickname: str, code: str | None, attempt: str | None
) -> tuple[Player, str]:
    """The player, and their recovery code."""
    if player := _joined_before(session, nickname, code, attempt):
        # Nobody has the token or the code that were lost.
        session.exec(delete(Device).where(col(Device.player_id) == player.id))
        recovery_code = players.renew_recovery_code(player)
    else:
        player, recovery_code = _join_anew(session, nickname, code)
    player.attempt_hash = fingerprint(attempt) if attempt else None
    return player, recovery_code


def _joined_before(
    session: Session, nickname: str, code: str | None, attempt: str | None
) -> Player | None:
    """The next person at a shared computer sends the same `attempt`, but neither name nor code."""
    if not attempt:
        return None
    recent = Player.attempt_hash == fingerprint(attempt), Player.created_at > now() - RETRY_WITHIN
    student = admission.holder_of(session, code or "")
    for player in session.exec(select(Player).where(*recent)):
        if student.player_id == player.id if student else _is_called(player, nickname):
            return player
    return None


def _is_called(player: Player, nickname: str) -> bool:
    return player.nickname == read_nickname(nickname)[0]


def _join_anew(session: Session, nickname: str, code: str | None) -> tuple[Player, str]:
    if code and players.holder_of(session, code):
        raise Conflict("recovery_code", N_("That is a recovery code. Sign in with it instead."))
    student = admission.admit(session, code)
    player, recovery_code = players.claim(session, nickname)
    name = players.logged_name(player)
    if student:
        admission.link(session, student, player.id)
        record_for_student(session, "student_joined", player=name, number=student.number)
    else:
        record_for_student(session, "player_joined", player=name)
    return player, recovery_code


def recover(session: Session, code: str) -> Player:
    if player := players.holder_of(session, code):
        return player
    student = admission.holder_of(session, code)
    if (student and admission.unused(student)) or admission.is_class_code(session, code):
        raise Conflict("nickname_needed", N_("That code is for joining. Pick a nickname too."))
    raise NotSignedIn(
        "wrong_code", N_("That code is not right. If you have lost yours, ask your teacher.")
    )
