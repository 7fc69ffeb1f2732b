"""Who is asking, which decides what they may see."""

from dataclasses import dataclass

from app.store.tables import Player


@dataclass(frozen=True)
class Viewer:
    """One browser can be a player and one of the staff at once."""

    player: Player | None = None
    device_id: int | None = None
    is_teacher: bool = False
    assistant: str = ""
    """An assistant's name."""

    @property
    def is_staff(self) -> bool:
        return self.is_teacher or bool(self.assistant)

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None
