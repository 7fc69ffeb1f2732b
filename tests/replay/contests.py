from app.store.tables import Contest
from engine.games import make_game


def open_contest(site, name, **parameters):
    """A contest called `game`. Returns the game that it plays."""
    game = make_game(name, parameters)
    with site.db.write() as session:
        session.add(Contest(slug="game", game_name=name, parameters=game.parameters))
    return game


def replay(person, contest="main", **address):
    return person.get(f"/api/contests/{contest}/replay", params=address)
