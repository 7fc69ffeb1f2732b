"""The list of players, and the page on which the teacher looks after one."""

from typing import Any

from fastapi import APIRouter, Request, Response
from sqlmodel import Session

from app.clock import now
from app.contests.entry_terms import entrant_terms
from app.contests.front import listed_contests
from app.contests.local_times import wall_time
from app.contests.participation import deadline_of, participation_of, versions
from app.pages.admin.listing import Asking, Listing
from app.people.admission import has_roster, is_official, student_of
from app.people.overview import everyone
from app.people.players import find_player
from app.people.sections import sections_of
from app.store.tables import Contest, Team
from app.web.inputs import Id, Section
from app.web.pages import render
from app.web.viewer import STAFF_ONLY, ThisClass

router = APIRouter(prefix="/teacher/players", dependencies=STAFF_ONLY)

UPLOADS_SHOWN = 50


@router.get("")
def players_page(
    request: Request, classroom: ThisClass, asked: Asking, section: Section = ""
) -> Response:
    with classroom.db.read() as session:
        people, sections = everyone(session), sections_of(session)
    players = [person for person in people if person.player and section in ("", person.section)]
    if asked.show == "unlinked":
        players = [person for person in players if not person.student]
    context = {
        "sections": sections,
        "chosen_section": section,
        "count": len(players),
        "listing": Listing(asked, players, lambda person: person.words),
        "has_roster": any(person.student for person in people),
    }
    return render(request, "teacher/players.html", context)


def _in_contest(session: Session, contest: Contest, player_id: int) -> dict[str, Any]:
    terms = entrant_terms(session, contest, player_id)
    uploads = versions(contest.id, terms.player_id).limit(UPLOADS_SHOWN)
    return {
        "contest": contest,
        "terms": terms,
        "own": participation_of(session, contest, player_id),
        "deadline": deadline_of(session, contest, terms, extended=False),
        "uploads": list(session.exec(uploads)),
    }


@router.get("/{id}")
def player_page(request: Request, classroom: ThisClass, id: Id) -> Response:
    with classroom.db.read() as session:
        team = session.get(Team, id)
        contests = [session.get_one(Contest, team.contest_id)] if team else listed_contests(session)
        context = {
            "player": find_player(session, id),
            "student": student_of(session, id),
            "official": is_official(session, id),
            "has_roster": has_roster(session),
            "contests": [_in_contest(session, contest, id) for contest in contests],
            "now": now(),
            "wall_time": wall_time,
        }
    return render(request, "teacher/player.html", context)
