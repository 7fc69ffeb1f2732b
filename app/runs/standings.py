"""The table of a finished run, and what changed in it from another."""

from dataclasses import dataclass
from typing import Literal

from sqlmodel import Session, col, select

from app.errors import Conflict
from app.people.nicknames import public_name
from app.runs.run import on_same_maps, runs_of
from app.store.tables import Player, Run, RunEntry
from engine.text import N_


@dataclass(frozen=True)
class Standings:
    students: list[tuple[str, RunEntry]]
    """Best first, each with the name that classmates see."""
    house: list[tuple[str, RunEntry]]


def standings_of(session: Session, run: Run) -> Standings:
    """Empty until the run is done."""
    table = Standings([], [])
    if run.status == "done":
        listed = RunEntry.run_id == run.id, ~col(RunEntry.only_anchors)
        rows = select(RunEntry, Player).outerjoin(Player).where(*listed)
        for entry, player in session.exec(rows.order_by(col(RunEntry.rank), col(RunEntry.id))):
            if entry.house_name:
                table.house.append((entry.house_name, entry))
            else:
                table.students.append((public_name(player), entry))
    return table


@dataclass(frozen=True)
class Place:
    rank: int | None
    points: int
    mean_share: float


@dataclass(frozen=True)
class Change:
    nickname: str
    entry: Literal["added", "removed", "replaced", "same"]
    before: Place | None
    after: Place | None
    played_again: bool = False
    """The same file has other games on the same maps."""

    @property
    def is_edit(self) -> bool:
        """Whether the entry itself changed, rather than its place among the others."""
        return self.entry != "same" or self.played_again


@dataclass(frozen=True)
class Comparison:
    against: int
    same_maps: bool
    unchanged: int
    changes: list[Change]


def previous_run(session: Session, run: Run) -> Run | None:
    earlier = (each for each in runs_of(session, run.contest_id) if each.id < run.id)
    return next((each for each in earlier if each.status == "done"), None)


def compare(session: Session, run: Run, earlier: Run | None) -> Comparison:
    if earlier is None or earlier.contest_id != run.contest_id:
        raise Conflict("nothing_to_compare", N_("This contest has no such run to compare with."))
    new, old = (standings_of(session, each).students for each in (run, earlier))
    after, before = ({entry.player_id: entry for _, entry in table} for table in (new, old))
    names = {entry.player_id: nickname for nickname, entry in (*new, *old)}
    same_maps = on_same_maps(run, earlier)
    rows = [
        _change(name, before.get(id_), after.get(id_), same_maps) for id_, name in names.items()
    ]
    changes = [row for row in rows if row.is_edit or row.before != row.after]
    changes.sort(key=lambda change: not change.is_edit)
    return Comparison(earlier.id, same_maps, len(rows) - len(changes), changes)


def _change(
    nickname: str, before: RunEntry | None, after: RunEntry | None, same_maps: bool
) -> Change:
    old, new = (
        Place(entry.rank, entry.points, entry.mean_share) if entry else None
        for entry in (before, after)
    )
    if before and after:
        same = before.source_hash == after.source_hash
        again = same and same_maps and before.results_key != after.results_key
        return Change(nickname, "same" if same else "replaced", old, new, again)
    return Change(nickname, "added" if after else "removed", old, new)
