"""A data folder in which every block of the committed run is already played.

The games are legal and their totals true, but they were made here rather than by the files.
"""

import random
from contextlib import closing

from sqlalchemy import insert
from sqlmodel import Session

from app.clock import now
from app.contests.contest import practice_maps, public_maps
from app.runs.entries import shared_key, strongest_withheld
from app.store.batches import pack
from app.store.database import Database
from app.store.folder import DataFolder
from app.store.map_sets import MapSet
from app.store.migrate import migrate
from app.store.sources import house_hash, store_source
from app.store.tables import Contest, Player, StoredBatch, Student, Submission
from engine.games import make_game
from engine.house import shown_house
from engine.results import BatchResult, Result, move_array
from engine.seeds import derive_seeds

GAME = make_game()
STOPS = range(5, 101, 5)
TERMS = ("state.cost", "len(state.yields)", "x", "state.best_yield", "3", "max(x, y)", "y", "-x")
COPIED = 0.1


def fill(folder: DataFolder, contests: dict[str, tuple[int, int]]) -> None:
    """`contests` gives each slug its entrants and maps."""
    with folder.held():
        migrate(folder.database)
        with closing(Database(folder.database)) as db, db.write() as session:
            count = max(entrants for entrants, _ in contests.values())
            for number in range(1, count + 1):
                name = f"选手 {number}"
                session.add(Player(id=number, nickname=name, nickname_key=name, recovery_hash=name))
            session.flush()
            session.add_all(
                Student(number=f"{id_:07}", name="某同学", join_code=str(id_), player_id=id_)
                for id_ in range(1, count + 1)
            )
            for slug, (entrants, maps) in contests.items():
                contest = Contest(slug=slug, parameters=GAME.parameters, hidden_maps=maps)
                session.add(contest)
                session.flush()
                _enter(session, contest, entrants)


def _enter(session: Session, contest: Contest, entrants: int) -> None:
    luck = random.Random(entrants)
    public = _games(public_maps(contest).seeds)
    sources: list[str] = []
    hashes = []
    for player_id in range(1, entrants + 1):
        copied = sources and luck.random() < COPIED
        sources.append(f"# {player_id}\n{luck.choice(sources) if copied else _source(luck)}")
        hashes.append(store_source(session, sources[-1].encode(), sources[-1]))
        verdict = BatchResult(tuple(map(luck.choice, public)))
        session.add(batch := StoredBatch(**pack(GAME, hashes[-1], verdict, None)))
        session.flush()
        share = sum(result.share for result in verdict.results) / len(public)
        session.add(
            Submission(
                contest_id=contest.id,
                player_id=player_id,
                version=1,
                source_hash=hashes[-1],
                filename="strategy.py",
                received_at=now(),
                status="accepted",
                block_id=batch.id,
                mean_share=share,
                practice_share=share,
                plays_as="",
            )
        )
    house = [house_hash(GAME, name) for name in shown_house(GAME)]
    seeds = derive_seeds(contest.hidden_secret, contest.hidden_maps)
    top = house_hash(GAME, strongest_withheld(GAME) or GAME.baseline)
    keys = list(map(shared_key, dict.fromkeys([*hashes, *house, top])))
    _play(session, MapSet(GAME, seeds, contest.seconds_per_map), keys, luck)
    _play(session, practice_maps(contest), house, luck)  # Or the judges would, meanwhile.


def _play(session: Session, maps: MapSet, hashes: list[str], luck: random.Random) -> None:
    for key, seeds in zip(maps.keys, maps.batches, strict=True):
        games = _games(seeds)
        rows = [
            pack(GAME, each, BatchResult(tuple(map(luck.choice, games))), key) for each in hashes
        ]
        session.connection().execute(insert(StoredBatch), rows)


def _games(seeds: tuple[str, ...]) -> list[list[Result]]:
    """For each map, what stopping after each of STOPS blocks earns."""
    games = []
    for map_ in map(GAME.make_map, seeds):
        games.append([])
        for stop in STOPS:
            best = map_.yields.index(max(map_.yields[:stop]))
            moves = move_array([*range(1, stop), *[best] * (GAME.rounds - stop)])
            total = GAME.total(map_, moves)
            games[-1].append(Result(map_.seed, map_.family, map_.ceiling, total, moves))
    return games


def _source(luck: random.Random) -> str:
    """Sixty lines of arithmetic, from a vocabulary so small that files share many phrases."""

    def sum_() -> str:
        return "".join(f"{luck.choice(TERMS)} {luck.choice('+-*')} " for _ in range(3)) + "1"

    body = "".join(f"    if {sum_()} > y:\n        x = {sum_()}\n" for _ in range(30))
    return f"def decide(state):\n    x = y = 1\n{body}    return 'stay'\n"
