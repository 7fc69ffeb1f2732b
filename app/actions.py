"""The log of what the teacher did, and the sentence that tells each kind of action."""

from sqlmodel import Session, col, select

from app.store.tables import Action
from engine.text import N_, Translate

SENTENCES = {
    "contest_created": N_("Created the contest %(contest)s, with the commitment %(commitment)s."),
    "contest_edited": N_("In %(contest)s, changed “%(setting)s” from %(old)s to %(new)s."),
    "contest_archived": N_("Archived the contest %(contest)s."),
    "contest_unarchived": N_("Brought the contest %(contest)s back from the archive."),
    "commitment_changed": N_("The commitment of %(contest)s changed from %(old)s to %(new)s."),
    "extension_given": N_("In %(contest)s, gave %(player)s until %(until)s."),
    "extension_removed": N_("In %(contest)s, took back the extension of %(player)s."),
    "entry_excluded": N_("In %(contest)s, excluded %(player)s: %(reason)s"),
    "entry_readmitted": N_("In %(contest)s, lifted the exclusion of %(player)s."),
    "player_renamed": N_("Renamed %(player)s to %(nickname)s."),
    "player_hidden": N_("Hid the nickname of %(player)s."),
    "player_shown": N_("Showed the nickname of %(player)s again."),
    "player_reset": N_("Signed out every device of %(player)s, and made a new recovery code."),
    "player_linked": N_("Linked %(player)s to student %(number)s."),
    "player_unlinked": N_("Unlinked %(player)s from student %(number)s."),
    "admission_open": N_("Opened the class to anyone."),
    "admission_class_code": N_("Made the class code necessary for joining."),
    "admission_roster": N_("Limited the class to the roster."),
    "class_code_renewed": N_("Made a new class code."),
    "join_code_renewed": N_("Made a new join code for student %(number)s."),
    "roster_imported": N_(
        "Imported a roster: %(added)s added, %(returned)s back, %(changed)s changed, "
        "%(dropped)s dropped."
    ),
    "run_started": N_("In %(contest)s, started run %(run)s. Maps: %(maps)s."),
    "run_cancelled": N_("In %(contest)s, cancelled run %(run)s."),
    "run_resumed": N_("In %(contest)s, resumed run %(run)s."),
    "entry_play_on": N_("In %(contest)s, let %(player)s play on in run %(run)s, after timeouts."),
    "entry_score_zero": N_(
        "In %(contest)s, scored the remaining maps of %(player)s 0 in run %(run)s, after timeouts."
    ),
    "entry_replayed": N_(
        "In %(contest)s, had the failed maps of %(player)s played again in run %(run)s."
    ),
    "published": N_("In %(contest)s, published run %(run)s as revision %(revision)s. %(reason)s"),
    "withdrawn": N_("In %(contest)s, withdrew revision %(revision)s."),
    "reopened": N_("Reopened %(contest)s, with the new commitment %(commitment)s."),
    "sources_opened": N_("In %(contest)s, opened the sources to everyone."),
    "sources_closed": N_("In %(contest)s, closed the sources."),
    "token_rotated": N_("Replaced the teacher's token."),
    "backup_downloaded": N_("Downloaded a backup."),
}


def record(session: Session, kind: str, **details: object) -> None:
    """Log an action in the transaction that makes it. `details` fill in its sentence."""
    session.add(Action(kind=kind, details=details))


def sentence(action: Action, translate: Translate) -> str:
    details = dict(action.details)
    if "setting" in details:
        details["setting"] = translate(details["setting"])
    return translate(SENTENCES[action.kind]) % details


def latest_actions(session: Session, most: int, before: int | None = None) -> list[Action]:
    """Newest first. `before` is the id at which the previous page ended."""
    query = select(Action).order_by(col(Action.id).desc()).limit(most)
    return list(session.exec(query.where(Action.id < before) if before else query))
