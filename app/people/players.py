"""Players: claiming a nickname, and the recovery code that brings it to another device."""

from sqlmodel import Session, col, func, select

from app.errors import Conflict, NotFound, NotSignedIn
from app.people.nicknames import read_nickname
from app.store.tables import Player
from app.tokens import fingerprint, new_code, tidy_code
from engine.text import N_

MOST_PLAYERS = 20_000
IS_PERSON = col(Player.kind) == "person"


def set_nickname(session: Session, player: Player, typed: str) -> None:
    """Writers take turns, so of two simultaneous claims exactly one passes this check."""
    nickname, key = read_nickname(typed)
    holder = session.exec(select(Player).where(Player.nickname_key == key)).first()
    if holder and holder.id != player.id:
        raise Conflict(
            "nickname_taken",
            N_(
                "The nickname %(nickname)s is taken. Pick another or, if it is yours, "
                "sign in with your recovery code."
            ),
            nickname=nickname,
        )
    player.nickname, player.nickname_key = nickname, key


def claim(session: Session, nickname: str) -> tuple[Player, str]:
    """A new player, and their recovery code."""
    if (session.exec(select(func.max(Player.id))).one() or 0) >= MOST_PLAYERS:
        raise Conflict("class_full", N_("This class is full: %(most)s players."), most=MOST_PLAYERS)
    player = Player(nickname="", nickname_key="", recovery_hash="")
    set_nickname(session, player, nickname)
    code = renew_recovery_code(player)
    session.add(player)
    session.flush()
    return player, code


def renew_recovery_code(player: Player) -> str:
    code = new_code()
    player.recovery_hash = fingerprint(code)
    return code


def recover(session: Session, code: str) -> Player:
    found = select(Player).where(Player.recovery_hash == fingerprint(tidy_code(code)))
    if player := session.exec(found).first():
        return player
    raise NotSignedIn(
        "wrong_code",
        N_("That recovery code is not right. If you have lost yours, ask your teacher."),
    )


def find_player(session: Session, id_: int) -> Player:
    if player := session.get(Player, id_):
        return player
    raise NotFound("no_player", N_("There is no such player."))


def logged_name(player: Player) -> str:
    """With the id, which outlasts a change of nickname."""
    return f"{player.nickname} (#{player.id})"
