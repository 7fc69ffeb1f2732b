"""Groups of entries with nearly the same source, the house strategies among them."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from sqlmodel import Session, col, select

from app.contests.contest import public_maps
from app.contests.entries import entry_ids
from app.errors import NotFound
from app.store.database import Database
from app.store.sources import source_text
from app.store.tables import Contest, Player, StoredBatch, Submission
from engine import similarity
from engine.game import Game
from engine.house import STARTER, house_names, house_source
from engine.text import N_


@dataclass(frozen=True)
class File:
    side: str
    """`submission:ID` or `house:NAME`, as in a replay's address."""
    name: str


@dataclass(frozen=True)
class Member(File):
    closest: File
    likeness: float
    same_play: bool
    """Whether it made the same moves as `closest` on every public map."""


@dataclass(frozen=True)
class Similar:
    entries: int
    too_short: int
    groups: list[list[Member]]


@dataclass(frozen=True)
class Marked:
    name: str
    source: str
    shared_lines: set[int]


def _house_files(game: Game) -> dict[str, str]:
    sources = {name: house_source(game, name) for name in house_names(game) if name != STARTER}
    return {name: source for name, source in sources.items() if source}


def _starter(game: Game) -> similarity.Phrases:
    return similarity.phrases_of(house_source(game, STARTER) or "")


@lru_cache(maxsize=4)
def _matches(
    db: Database, game: Game, hashes: tuple[str, ...]
) -> tuple[list[similarity.Match], int]:
    """Among the house's files and then these, and how many of these are too short to tell."""
    given = _starter(game)
    house = [similarity.phrases_of(source, given) for source in _house_files(game).values()]
    with db.read() as session:
        files = [similarity.phrases_of(source_text(session, each) or "", given) for each in hashes]
    found = [match for match in similarity.matches(house + files) if match.second >= len(house)]
    return found, sum(len(phrases) < similarity.FEWEST_PHRASES for phrases in files)


def similar_entries(db: Database, contest: Contest) -> Similar:
    """The likeliest copies first. Players who are not on the roster are included."""
    house = _house_files(contest.game)
    with db.read() as session:
        plays = _house_plays(session, contest, house)
        files, hashes = [File(f"house:{name}", name) for name in house], []
        for id_, nickname, hash_, moves in session.exec(
            select(Submission.id, Player.nickname, Submission.source_hash, StoredBatch.moves)
            .select_from(Submission)
            .join(Player)
            .join(StoredBatch)
            .where(col(Submission.id).in_(entry_ids(contest.id)))
            .order_by(col(Submission.id))
        ):
            files.append(File(f"submission:{id_}", nickname))
            hashes.append(hash_)
            plays.append(hashlib.sha256(moves).digest())
    found, too_short = _matches(db, contest.game, tuple(hashes))
    members: dict[int, Member] = {}
    for match in sorted(found, key=lambda match: -match.score):
        same = plays[match.first] == plays[match.second]
        for at, other in ((match.first, match.second), (match.second, match.first)):
            if at not in members:
                members[at] = Member(
                    files[at].side, files[at].name, files[other], match.score, same
                )
    groups = [[members[at] for at in group] for group in similarity.groups(found, len(files))]
    groups.sort(key=lambda group: -max(member.likeness for member in group))
    return Similar(len(hashes), too_short, groups)


def _house_plays(session: Session, contest: Contest, house: dict[str, str]) -> list[bytes | None]:
    """Only the board's reference strategies have played the public maps."""
    hashes = [hashlib.sha256(source.encode()).hexdigest() for source in house.values()]
    played = select(StoredBatch.source_hash, StoredBatch.moves).where(
        StoredBatch.maps_key == public_maps(contest).keys[0],
        col(StoredBatch.source_hash).in_(hashes),
    )
    plays = {hash_: hashlib.sha256(moves).digest() for hash_, moves in session.exec(played)}
    return [plays.get(hash_) for hash_ in hashes]


def side_by_side(session: Session, contest: Contest, a: str, b: str) -> tuple[float, list[Marked]]:
    """How alike two files are, and each with the lines that they share."""
    pair, given = [_read(session, contest, side) for side in (a, b)], _starter(contest.game)
    ours, theirs = (similarity.phrases_of(source, given) for _, source in pair)
    shared = np.intersect1d(ours, theirs, assume_unique=True)
    marked = [Marked(name, source, similarity.lines_with(source, shared)) for name, source in pair]
    return similarity.likeness(ours, theirs), marked


def _read(session: Session, contest: Contest, side: str) -> tuple[str, str]:
    kind, _, key = side.partition(":")
    if kind == "house" and (source := _house_files(contest.game).get(key)):
        return key, source
    numbered = kind == "submission" and key.isdecimal() and len(key) < 18
    submission = session.get(Submission, int(key)) if numbered else None
    if submission is None or submission.contest_id != contest.id:
        raise NotFound("no_submission", N_("There is no such submission, or it is not yours."))
    nickname = session.get_one(Player, submission.player_id).nickname
    return nickname, source_text(session, submission.source_hash) or ""
