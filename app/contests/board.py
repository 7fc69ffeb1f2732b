"""The public board, computed from stored results."""

import unicodedata
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from sqlalchemy import select
from sqlmodel import Session, col

from app.contests.contest import find_contest, practice_maps, public_maps
from app.contests.entries import entry_ids, is_held
from app.people.members import MemberRow, Teams
from app.people.nicknames import shown_name
from app.people.sections import sections_by_entrant, sections_of
from app.store.batches import integers
from app.store.map_sets import load_totals, mean_share
from app.store.sources import house_hash
from app.store.tables import Contest, Player, StoredBatch, Submission
from engine import scoring
from engine.house import shown_house
from engine.seeds import PUBLIC_SEEDS

Order = Literal["points", "mean", "practice"]


@dataclass(frozen=True, slots=True)
class BoardRow:
    player_id: int
    nickname: str
    standing: scoring.Standing
    practice_share: float | None
    shares: list[float]
    places: list[int]
    """On each public map: 1 to 5, or 0 for none."""
    members: tuple[MemberRow, ...]
    """Of a team."""


@dataclass(frozen=True, slots=True)
class HouseRow:
    name: str
    mean_share: float
    practice_share: float | None
    shares: list[float]


@dataclass(frozen=True)
class Board:
    contest: Contest
    rows: list[BoardRow]
    house: list[HouseRow]
    targets: list[HouseRow]
    """The withheld strategies that are not among the references."""
    families: list[str]
    """Of the public maps; empty for the moment before a new contest's house has played."""
    sections: dict[str, set[int]]
    """The entrants of each."""
    public_sections: list[str]
    """A section of one student would tell everyone whose nickname that is."""

    @cached_property
    def stamp(self) -> int:
        """Differs when a viewer would see something else."""
        rows = [(row.nickname, row.standing, row.practice_share, row.members) for row in self.rows]
        house = [(row.name, row.practice_share) for row in self.house + self.targets]
        sections = [(name, frozenset(ids)) for name, ids in self.sections.items()]
        return hash((self.contest.model_dump_json(), *rows, *house, *sections))

    @cached_property
    def by_player(self) -> dict[int, BoardRow]:
        """A team's row is under each of its members too."""
        return {
            id_: row
            for row in self.rows
            for id_ in (row.player_id, *(each.player_id for each in row.members))
            if id_
        }

    @cached_property
    def searchable_names(self) -> dict[int, str]:
        def names(row: BoardRow) -> str:
            return "\n".join([row.nickname, *(each.shown or "" for each in row.members)])

        return {row.player_id: searchable(names(row)) for row in self.rows}

    def ordered(self, order: Order) -> list[BoardRow]:
        if order == "points":
            return self.rows
        return self._by_mean if order == "mean" else self._by_practice

    @cached_property
    def _by_mean(self) -> list[BoardRow]:
        return sorted(self.rows, key=lambda row: -row.standing.mean_share)

    @cached_property
    def _by_practice(self) -> list[BoardRow]:
        """Entries that are still being played come last."""
        return sorted(
            self.rows, key=lambda row: (row.practice_share is None, -(row.practice_share or 0))
        )


def searchable(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def compute_board(session: Session, slug: str) -> Board:
    contest = find_contest(session, slug)
    public, practice = public_maps(contest), practice_maps(contest)
    house, families = [], []
    for name in shown_house(public.game):
        hashes = [house_hash(public.game, name)]
        if found := load_totals(session, public, hashes):
            shares = scoring.shares(found.totals[0], found.ceilings)
            practised = mean_share(session, practice, hashes[0])
            house.append(HouseRow(name, float(shares.mean()), practised, shares.tolist()))
            families = found.families
    sections = _sections(session)
    public_sections = sections_of(session, fewest=2) if sections else []
    references = [row for row in house if row.name in public.game.references]
    targets = [row for row in house if row not in references]
    rows = _rows(session, contest)
    return Board(contest, rows, references, targets, families, sections, public_sections)


def _sections(session: Session) -> dict[str, set[int]]:
    sections: dict[str, set[int]] = {name: set() for name in sections_of(session)}
    for id_, names in sections_by_entrant(session).items() if sections else ():
        for name in sections.keys() & names:
            sections[name].add(id_)
    return sections


def _rows(session: Session, contest: Contest) -> list[BoardRow]:
    columns = (
        col(Player.id),
        col(Player.nickname),
        col(Player.hidden),
        col(Submission.practice_share),
        col(StoredBatch.totals),
        col(StoredBatch.ceilings),
    )
    found = (
        session.connection()
        .execute(
            select(*columns)
            .select_from(Submission)
            .join(Player)
            .join(StoredBatch)
            .where(col(Submission.id).in_(entry_ids(contest.id)), ~is_held(contest))
            .order_by(col(Player.id))
        )
        .all()
    )
    if not found:
        return []
    totals = integers(b"".join(row.totals for row in found)).reshape(-1, len(PUBLIC_SEEDS))
    ceilings = integers(found[0].ceilings)
    shares, places = scoring.shares(totals, ceilings).tolist(), scoring.places(totals).tolist()
    rows, teams = [], Teams(session, contest.id).members if contest.team_size > 1 else {}
    for standing in scoring.standings(totals, ceilings):
        at = standing.entrant
        player_id, nickname, hidden, practised, _, _ = found[at]
        name = shown_name(player_id, nickname, hidden)
        members = tuple(teams.get(player_id, ()))
        rows.append(BoardRow(player_id, name, standing, practised, shares[at], places[at], members))
    return rows
