"""Who is asking, which decides what they may see."""

from dataclasses import dataclass

from app.store.tables import Player


@dataclass(frozen=True)
class Viewer:
    """One browser can be a player and the teacher at once."""

    player: Player | None = None
    device_id: int | None = None
    is_teacher: bool = False

    @property
    def player_id(self) -> int | None:
        return self.player.id if self.player else None
