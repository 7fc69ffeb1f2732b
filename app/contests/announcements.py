"""What the staff tell the class about a contest."""

from sqlmodel import Session, col, select

from app.actions import record
from app.errors import Conflict, NotFound
from app.store.tables import Announcement, Contest
from engine.text import N_, BadInput

MOST_ANNOUNCEMENTS = 50


def announcements_of(session: Session, contest_id: int) -> list[Announcement]:
    """Newest first."""
    here = select(Announcement).where(Announcement.contest_id == contest_id)
    return list(session.exec(here.order_by(col(Announcement.id).desc())))


def announce(session: Session, contest: Contest, text: str) -> Announcement:
    if not (text := text.replace("\r\n", "\n").strip()):
        raise BadInput("empty_announcement", N_("The announcement is empty."))
    earlier = announcements_of(session, contest.id)
    if earlier and earlier[0].text == text:  # Sent again, as when the reply was lost.
        return earlier[0]
    if len(earlier) >= MOST_ANNOUNCEMENTS:
        raise Conflict(
            "too_many_announcements",
            N_("A contest has at most %(most)s announcements. Remove an old one first."),
            most=MOST_ANNOUNCEMENTS,
        )
    session.add(announcement := Announcement(contest_id=contest.id, text=text))
    session.flush()
    record(session, "announced", contest=contest.slug)
    return announcement


def remove_announcement(session: Session, contest: Contest, id_: int) -> None:
    announcement = session.get(Announcement, id_)
    if announcement is None or announcement.contest_id != contest.id:
        raise NotFound("no_announcement", N_("There is no such announcement."))
    session.delete(announcement)
    record(session, "announcement_removed", contest=contest.slug)
