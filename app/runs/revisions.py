"""The history of a contest's official result, as everyone may read it."""

from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session

from app.runs.commitment import on_same_maps
from app.runs.reopening import publications_of


@dataclass(frozen=True)
class Revision:
    number: int
    reason: str
    published_at: datetime
    withdrawn: bool
    on_other_maps: bool
    """Than the revision before, so that results moved by luck too."""


def revisions_of(session: Session, contest_id: int) -> list[Revision]:
    """Newest first."""
    history = publications_of(session, contest_id)
    return [
        Revision(
            number=publication.revision,
            reason=publication.reason,
            published_at=publication.published_at,
            withdrawn=publication.withdrawn_at is not None,
            on_other_maps=at > 0 and not on_same_maps(run, history[at - 1][1]),
        )
        for at, (publication, run) in enumerate(history)
    ][::-1]
