"""Which house strategies' sources the students may not read."""

from sqlmodel import Session

from app.contests.front import listed_contests
from app.runs.publishing import current_publication
from app.store.tables import Contest
from engine.house import house_names, house_source


def unreadable_house(session: Session, contest: Contest) -> set[str]:
    """Publishing opens them, except for any file that a contest still to be decided withholds."""
    game = contest.game
    is_decided = contest.closed_at and current_publication(session, contest.id)
    undecided = (each for each in listed_contests(session) if not (each.closed_at or each.archived))
    needed = {house_source(each.game, name) for each in undecided for name in _withheld(each)}
    kept = {name for name in house_names(game) if house_source(game, name) in needed}
    return (kept - set(contest.released)) | (set() if is_decided else _withheld(contest))


def _withheld(contest: Contest) -> set[str]:
    return set(contest.game.withheld) - set(contest.released)
