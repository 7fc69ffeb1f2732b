"""The table of a finished run."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from app.people.nicknames import public_name
from app.store.tables import Player, Run, RunEntry


@dataclass(frozen=True)
class Standings:
    students: list[tuple[str, RunEntry]]
    """Best first, each with the name that classmates see."""
    house: list[tuple[str, RunEntry]]


def standings_of(session: Session, run: Run) -> Standings:
    """Empty until the run is done."""
    table = Standings([], [])
    if run.status == "done":
        rows = select(RunEntry, Player).outerjoin(Player).where(RunEntry.run_id == run.id)
        for entry, player in session.exec(rows.order_by(col(RunEntry.rank), col(RunEntry.id))):
            if entry.house_name:
                table.house.append((entry.house_name, entry))
            else:
                table.students.append((public_name(player), entry))
    return table
