"""Strategy files, stored once each under their hash."""

import hashlib

from sqlalchemy.dialects.sqlite import insert
from sqlmodel import Session, select

from app.store.games import load_games_of_contests
from app.store.tables import Contest, Source
from engine.game import Game
from engine.games import GAMES, make_game
from engine.house import ORACLE, house_names, house_source, shown_house

_NEW = insert(Source)
# A file that an earlier release refused may be read better now. Runs must play what was accepted.
_STORE = _NEW.on_conflict_do_update(
    index_elements=["hash"],
    set_={"text": _NEW.excluded.text},
    where=_NEW.excluded.text != Source.text,
)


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
    load_games_of_contests(session)
    for game in games_in_use(session):
        store_references(session, game)


def games_in_use(session: Session) -> set[Game]:
    """A game's references depend on its settings."""
    return {*map(make_game, GAMES), *(each.game for each in session.exec(select(Contest)))}


def kept_house(game: Game) -> set[str]:
    """The house strategies that a board, a run or a comparison may play."""
    return {game.baseline, *shown_house(game), *house_names(game)}


def store_references(session: Session, game: Game) -> None:
    for name in kept_house(game):
        if text := house_source(game, name):
            store_source(session, text.encode(), text)


def source_text(session: Session, hash_: str) -> str | None:
    """As a unit of work wants it: None for the oracle."""
    if hash_ == ORACLE:
        return None
    return session.exec(select(Source.text).where(Source.hash == hash_)).one()
