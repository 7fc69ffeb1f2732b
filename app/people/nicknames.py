"""Nicknames, compared as RFC 8266 says, so that `Alice`, `alice` and `Ａlice` are one name."""

import re

from precis_i18n import get_profile

from app.errors import Conflict
from app.store.tables import Player
from engine.games import GAMES
from engine.house import house_names
from engine.text import N_, BadInput

LONGEST_NICKNAME = 32
_SHOWN = get_profile("NicknameCasePreserved")
_COMPARED = get_profile("NicknameCaseMapped")
_BRAILLE_BLANK = "\u2800"  # Invisible, though the RFC counts it as a symbol.
_STAFF = ("teacher", "admin", "老师", "教师", "管理员")


def read_nickname(typed: str) -> tuple[str, str]:
    """The nickname to show, and the key on which it must be unique."""
    try:
        shown: str = _SHOWN.enforce(typed)
        key: str = _COMPARED.enforce(typed)
    except UnicodeError:
        shown = key = ""
    if not 1 <= len(shown) <= LONGEST_NICKNAME or _BRAILLE_BLANK in shown:
        raise BadInput(
            "bad_nickname",
            N_("A nickname is 1 to %(longest)s characters, none of them invisible."),
            longest=LONGEST_NICKNAME,
        )
    if _is_reserved(key):
        raise Conflict(
            "nickname_reserved",
            N_("The nickname %(nickname)s is reserved. Pick another."),
            nickname=shown,
        )
    return shown, key


def _is_reserved(key: str) -> bool:
    if key in _STAFF or re.fullmatch(r"#\d+|commit-(\d+|k)", key):
        return True
    return any(key in house_names(game) for game in GAMES.values())


def shown_name(player_id: int, nickname: str, hidden: bool) -> str:
    """What classmates see. A nickname that the teacher has hidden becomes a number."""
    return f"#{player_id}" if hidden else nickname


def public_name(player: Player) -> str:
    return shown_name(player.id, player.nickname, player.hidden)
