"""The list of players, and the page on which the teacher looks after one."""

from fastapi import APIRouter, Request, Response
from sqlmodel import Session, col, select

from app.contests.entries import entry_of, terms_of
from app.contests.local_times import wall_time
from app.pages.admin.listing import Asking, Listing
from app.people.admission import is_official, student_of
from app.people.overview import everyone
from app.people.players import find_player
from app.store.tables import Contest, Student, Submission
from app.web.inputs import Id
from app.web.pages import render
from app.web.viewer import STAFF_ONLY, ThisClass

router = APIRouter(prefix="/teacher/players", dependencies=STAFF_ONLY)

UPLOADS_SHOWN = 50


@router.get("")
def players_page(request: Request, classroom: ThisClass, asked: Asking) -> Response:
    with classroom.db.read() as session:
        people = everyone(session)
    players = [person for person in people if person.player]
    if asked.show == "unlinked":
        players = [person for person in players if not person.student]
    context = {
        "count": len(players),
        "listing": Listing(asked, players, lambda person: person.words),
        "has_roster": any(person.student for person in people),
    }
    return render(request, "teacher/players.html", context)


def _uploads(session: Session, contest_id: int, player_id: int) -> list[Submission]:
    own = select(Submission).where(
        Submission.player_id == player_id,
        Submission.contest_id == contest_id,
        col(Submission.version).is_not(None),
    )
    return list(session.exec(own.order_by(col(Submission.version).desc()).limit(UPLOADS_SHOWN)))


@router.get("/{id}")
def player_page(request: Request, classroom: ThisClass, id: Id) -> Response:
    with classroom.db.read() as session:
        contests = session.exec(select(Contest).order_by(col(Contest.archived), col(Contest.id)))
        context = {
            "player": find_player(session, id),
            "student": student_of(session, id),
            "official": is_official(session, id),
            "has_roster": session.exec(select(Student.id)).first() is not None,
            "contests": [
                {
                    "contest": contest,
                    "terms": terms_of(session, contest.id, id),
                    "entry": entry_of(session, contest.id, id),
                    "uploads": _uploads(session, contest.id, id),
                }
                for contest in contests.all()
            ],
            "wall_time": wall_time,
        }
    return render(request, "teacher/player.html", context)
