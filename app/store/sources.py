"""Strategy files, stored once each under their hash."""

import hashlib
from functools import lru_cache

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, col, select

from app.store.tables import Contest, Source
from engine.game import Game
from engine.games import GAMES, make_game
from engine.house import ORACLE, house_source

_STORE = insert(Source).on_conflict_do_nothing()


def store_source(session: Session, data: bytes, text: str) -> str:
    hash_ = hashlib.sha256(data).hexdigest()
    row = {"hash": hash_, "text": text, "data": data}
    session.connection().execute(_STORE, row)
    return hash_


def house_hash(game: Game, name: str) -> str:
    """What a house strategy's results are filed under. The oracle has no file, only its name."""
    text = house_source(game, name)
    return ORACLE if text is None else hashlib.sha256(text.encode()).hexdigest()


def store_house(session: Session) -> None:
    """Keep this release's reference strategies, so that old runs keep the ones they played."""
    for game in map(make_game, GAMES):
        store_house_of(session, game)


def store_house_of(session: Session, game: Game) -> None:
    for text in missing_house(session, game):
        store_source(session, text.encode(), text)


def _played_house(game: Game) -> dict[str, str]:
    """By hash, the files that boards and runs play."""
    texts = (house_source(game, name) for name in (game.baseline, *game.references))
    return {hashlib.sha256(text.encode()).hexdigest(): text for text in texts if text}


def missing_house(session: Session, game: Game) -> list[str]:
    """Which strategies a game plays can depend on its parameters, or on a teacher's file."""
    texts = _played_house(game)
    stored = set(session.exec(select(Source.hash).where(col(Source.hash).in_(texts))))
    return [text for hash_, text in texts.items() if hash_ not in stored]


def house_hashes(session: Session) -> set[str]:
    """Of the house strategies that any contest plays."""
    games = session.exec(select(Contest.game_name, Contest.parameters))
    return set().union(*(_house_hashes(make_game(*each)) for each in games))


@lru_cache(maxsize=256)
def _house_hashes(game: Game) -> frozenset[str]:
    return frozenset(_played_house(game))


def source_text(session: Session, hash_: str) -> str | None:
    """As a unit of work wants it: None for the oracle."""
    if hash_ == ORACLE:
        return None
    return session.exec(select(Source.text).where(Source.hash == hash_)).one()
