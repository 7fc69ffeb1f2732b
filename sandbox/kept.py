"""A child that has shared nothing between games, kept a moment for its source's next block.

Forking is half of what is left of a quick strategy's cost. The child plays on only side by side,
where it cannot tell, and only within one series, so it carries no map to a less secret place.
"""

from contextlib import ExitStack, suppress
from dataclasses import replace

from engine.work import Work
from sandbox.cell import Cell

KEPT_SECONDS = 0.02


class KeptChild:
    def __init__(self) -> None:
        self.cell: Cell | None = None
        self._kept_for: Work | None = None
        self._closing = ExitStack()

    def keep(self, work: Work, cell: Cell, closing: ExitStack) -> None:
        """Take over the closing of the cell, if more of the work's series may follow."""
        if work.series:
            cell.stop_ticking()
            self.cell, self._kept_for = cell, replace(work, seeds=())
            self._closing = closing.pop_all()

    def take(self, work: Work, closing: ExitStack) -> Cell | None:
        """The child, if it was kept for such work. Otherwise it ends."""
        if not (cell := self.cell) or self._kept_for != replace(work, seeds=()):
            self.let_go()
            return None
        self.cell = None
        closing.push(self._closing.pop_all())
        cell.clock.lap()  # It is not charged for our pause.
        cell.start_ticking()
        return cell

    def let_go(self) -> None:
        self.cell = None
        with suppress(OSError):  # A warm parent that has died is started again when it is needed.
            self._closing.close()
