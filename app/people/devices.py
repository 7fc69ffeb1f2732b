"""Devices: each holds a random token, of which only the hash is stored."""

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from app.store.tables import Device, Player
from app.tokens import fingerprint, new_token

MOST_DEVICES = 20
_BY_TOKEN = select(Device, Player).join(Player).where(Device.token_hash == bindparam("hash"))
# In order: each browser also names those that it descends from.
_PROGRAMS = {
    "nodefarm": "nodefarm",
    "MicroMessenger": "WeChat",
    "Edg": "Edge",
    "Firefox": "Firefox",
    "Chrome": "Chrome",
    "Safari": "Safari",
}
_SYSTEMS = {name: name for name in ("iPhone", "iPad", "Android", "Windows", "Mac", "Linux")}


def add_device(session: Session, player_id: int, user_agent: str) -> str:
    """Sign a device in and return its token. Past the limit, the oldest is signed out."""
    for oldest in devices_of(session, player_id)[MOST_DEVICES - 1 :]:
        session.delete(oldest)
    token = new_token()
    session.add(
        Device(player_id=player_id, token_hash=fingerprint(token), user_agent=user_agent[:300])
    )
    return token


def device_label(user_agent: str) -> str:
    """Enough for its owner to recognise it, such as `Firefox · Windows`."""
    known = (
        next((name for mark, name in marks.items() if mark in user_agent), None)
        for marks in (_PROGRAMS, _SYSTEMS)
    )
    return " · ".join(filter(None, known)) or user_agent[:40]


def devices_of(session: Session, player_id: int) -> list[Device]:
    """Newest first."""
    own = select(Device).where(Device.player_id == player_id)
    return list(session.exec(own.order_by(col(Device.id).desc())))


def find_device(session: Session, token: str) -> tuple[Device, Player] | None:
    return session.exec(_BY_TOKEN, params={"hash": fingerprint(token)}).first()


def sign_out(session: Session, player_id: int, device_id: int) -> bool:
    device = session.get(Device, device_id)
    if device is None or device.player_id != player_id:
        return False
    session.delete(device)
    return True
