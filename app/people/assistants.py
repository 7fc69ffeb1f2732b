"""Assistants: each holds a named token, of which only the hash is stored."""

from sqlmodel import Session, select

from app.actions import record
from app.errors import Conflict, NotFound
from app.store.tables import Assistant
from app.tokens import fingerprint, new_token
from engine.text import N_, BadInput

LONGEST_NAME = 40


def add_assistant(session: Session, name: str) -> tuple[Assistant, str]:
    """The new assistant, and their token."""
    if not 1 <= len(name := " ".join(name.split())) <= LONGEST_NAME:
        raise BadInput(
            "bad_name", N_("An assistant's name is 1 to %(most)s characters."), most=LONGEST_NAME
        )
    if session.exec(select(Assistant).where(Assistant.name == name)).first():
        raise Conflict(
            "name_taken", N_("There is an assistant called %(name)s already."), name=name
        )
    token = new_token()
    session.add(assistant := Assistant(name=name, token_hash=fingerprint(token)))
    session.flush()
    record(session, "assistant_added", name=name)
    return assistant, token


def revoke(session: Session, id_: int) -> None:
    """Their token and their browsers stop working at once."""
    if (assistant := session.get(Assistant, id_)) is None:
        raise NotFound("no_assistant", N_("There is no such assistant."))
    session.delete(assistant)
    record(session, "assistant_revoked", name=assistant.name)


def find_assistant(session: Session, token: str) -> Assistant | None:
    return session.exec(select(Assistant).where(Assistant.token_hash == fingerprint(token))).first()


def assistants_of(session: Session) -> list[Assistant]:
    return list(session.exec(select(Assistant).order_by("id")))
