"""The log of who did what."""

from contextvars import ContextVar

from sqlmodel import Session, col, select

from app.actions import of_class, of_results
from app.store.tables import Action
from engine.text import Translate

SENTENCES = of_class.SENTENCES | of_results.SENTENCES

ACTING_ASSISTANT = ContextVar("acting_assistant", default="")
"""The name of the assistant whose request this is."""


def record(session: Session, kind: str, **details: object) -> None:
    """Log what the staff do, in the transaction that does it. `details` fill in its sentence."""
    name = ACTING_ASSISTANT.get()
    role = "assistant" if name else "teacher"
    session.add(Action(role=role, actor=name, kind=kind, details=details))


def record_for_student(session: Session, kind: str, **details: object) -> None:
    session.add(Action(role="student", kind=kind, details=details))


def sentence(action: Action, translate: Translate) -> str:
    details = dict(action.details)
    if "setting" in details:
        details["setting"] = translate(details["setting"])
    return translate(SENTENCES[action.kind]) % details


def latest_actions(session: Session, most: int, before: int | None = None) -> list[Action]:
    """Newest first. `before` is the id at which the previous page ended."""
    query = select(Action).order_by(col(Action.id).desc()).limit(most)
    return list(session.exec(query.where(Action.id < before) if before else query))
