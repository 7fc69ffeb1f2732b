"""Which house strategies' sources the students may not read."""

from sqlmodel import Session

from app.contests.front import listed_contests
from app.runs.publishing import current_publication
from app.store.tables import Contest
from engine.house import house_source


def unreadable_house(session: Session, contest: Contest) -> set[str]:
    """Publishing opens them, except for any file that a contest still to be decided withholds."""
    if not contest.closed_at or current_publication(session, contest.id) is None:
        return _withheld(contest)
    undecided = (each for each in listed_contests(session) if not (each.closed_at or each.archived))
    needed = {house_source(each.game, name) for each in undecided for name in _withheld(each)}
    return {name for name in _withheld(contest) if house_source(contest.game, name) in needed}


def _withheld(contest: Contest) -> set[str]:
    return set(contest.game.withheld) - set(contest.released)
