"""Fills a new class with made-up entrants, who are really judged and go on submitting."""

import random
import threading
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from app.classroom import Classroom
from app.clock import now
from app.contests.contest import MAIN, find_contest
from app.demo.made_up import entrants, retuned
from app.i18n import LANGUAGES, translations
from app.people import players
from app.store.tables import Contest
from engine.games import GAMES, make_game
from engine.text import N_, BadInput

LABEL = N_(
    "This is a demo. The vegetables are made-up entrants, and their files are really judged."
)
IN_OTHER_CONTESTS = 6
SECONDS_BETWEEN_UPLOADS = 5
MOST_LATER_UPLOADS = 1000


@dataclass(frozen=True)
class Entrant:
    player_id: int
    source: str


def populate(
    classroom: Classroom, count: int, languages: Sequence[str] = tuple(LANGUAGES)
) -> list[Entrant]:
    """Everyone enters `main`, and a few enter a contest for each other game."""
    label = "\n".join(translations(language).gettext(LABEL) for language in languages)
    with classroom.db.write() as session:
        main = find_contest(session, MAIN)
        main.instructions, main.is_current = label, True
        others = [make_game(name) for name in GAMES if name != main.game_name]
        for game in others:
            session.add(
                Contest(
                    slug=game.name,
                    instructions=label,
                    game_name=game.name,
                    parameters=game.parameters,
                )
            )
        made_up = [
            Entrant(players.claim(session, nickname)[0].id, source)
            for nickname, source in entrants(main.game, count, languages)
        ]
    for entrant in made_up:
        _upload(classroom, MAIN, entrant.player_id, entrant.source)
    for game in others:
        files = entrants(game, IN_OTHER_CONTESTS, languages)
        for entrant, (_, source) in zip(made_up, files, strict=False):
            _upload(classroom, game.name, entrant.player_id, source)
    return made_up


def start_demo(classroom: Classroom, count: int) -> None:
    made_up = populate(classroom, count)
    threading.Thread(target=_keep_submitting, args=(classroom, made_up), daemon=True).start()


def _keep_submitting(classroom: Classroom, made_up: Sequence[Entrant]) -> None:
    luck, stopping = random.Random(0), classroom.judging.stopping
    for entrant in luck.choices(made_up, k=MOST_LATER_UPLOADS):
        if stopping.wait(SECONDS_BETWEEN_UPLOADS):
            return
        with suppress(BadInput):  # Whoever plays the teacher may have closed the contest.
            _upload(classroom, MAIN, entrant.player_id, retuned(entrant.source, luck))


def _upload(classroom: Classroom, slug: str, player_id: int, source: str) -> None:
    classroom.submit(slug, player_id, "strategy.py", source.encode(), now())
