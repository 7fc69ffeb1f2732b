"""Taking people's names out of the log, and out of what the staff have written."""

import re
from collections.abc import Collection
from typing import Any

from sqlmodel import Session, select

from app.store.tables import Action, Announcement, Entry, Player, Publication, Student

GAP = "–"
_LOGGED_NAME = re.compile(r"(.*) \(#(\d+)\)")


def erase_mentions(
    session: Session, players: Collection[Player], students: Collection[Student], everyone: bool
) -> None:
    ids, actions = {each.id for each in players}, session.exec(select(Action)).all()
    numbers = {each.number for each in students}
    names = {*numbers, *(each.name for each in students), *(each.nickname for each in players)}
    for action in actions:
        details = dict(action.details)
        for key in ("player", "team"):
            if (logged := _LOGGED_NAME.fullmatch(details.get(key, ""))) and int(logged[2]) in ids:
                names.add(logged[1])  # Perhaps an earlier nickname.
                details[key] = f"#{logged[2]}"
                if key == "player":
                    details |= dict.fromkeys(details.keys() & {"nickname", "reason"}, GAP)
        if "number" in details and (everyone or details["number"] in numbers):
            details["number"] = GAP
        action.details = details
    named = _any_of(names)
    for action in actions:
        action.details = {key: _without(named, key, value) for key, value in action.details.items()}
    for table, field in ((Publication, "reason"), (Announcement, "text"), (Entry, "exclusion")):
        for row in session.exec(select(table)):
            if text := getattr(row, field):
                setattr(row, field, named.sub(GAP, text))


def _any_of(names: Collection[str]) -> re.Pattern[str]:
    """Not inside a longer word or number. Chinese has no spaces, so one character is no name."""
    longest_first = sorted((each for each in names if len(each) > 1), key=len, reverse=True)
    choice = "|".join(map(re.escape, longest_first)) or "(?!)"
    return re.compile(rf"(?<![A-Za-z0-9#])(?:{choice})(?![A-Za-z0-9])")


def _without(named: re.Pattern[str], key: str, value: Any) -> Any:
    """A player may be logged without their id, by a nickname alone."""
    is_free = key == "reason" or (key == "player" and "#" not in value)
    return named.sub(GAP, value) if is_free else value
