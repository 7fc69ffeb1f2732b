"""The limits on a game's own file, which runs in the referee's main thread."""

import os
import sys
import threading
from typing import NamedTuple

from engine.one_file.fault import GameFault, game_fault, line_in_file
from engine.text import N_

GAME_SECONDS = 10.0
"""For one batch, or one call."""
GAME_BYTES = 2**30
TOO_SLOW = N_("The game's own code ran for over %(seconds)g seconds. Look for an endless loop.")


class LastWords(NamedTuple):
    """The answer of a referee that is about to end itself."""

    error: Exception


class GameWatch:
    """It samples the main thread's stack, so that a game pays nothing for being watched."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.seconds = 0.0
        self.line: int | None = None
        """Where the file was at the latest look, if it was running."""

    def look(self, since: float) -> GameFault | None:
        self.line = line_in_file(sys._current_frames().get(threading.main_thread().ident or 0))
        if not self.line:
            return None
        self.seconds += since
        if self.seconds > GAME_SECONDS:
            return game_fault(self.game, self.line, TOO_SLOW, seconds=GAME_SECONDS)
        if _resident_bytes() > GAME_BYTES:
            template = N_("The game's own code took over %(size)s MiB of memory.")
            return game_fault(self.game, self.line, template, size=GAME_BYTES // 2**20)
        return None


def _resident_bytes() -> int:
    import psutil

    return psutil.Process(os.getpid()).memory_info().rss
