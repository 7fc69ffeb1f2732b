"""Creating, editing and deleting a contest. Every change is logged."""

import re
from collections.abc import Mapping
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, func, select, update

from app.actions import record
from app.clock import in_zone
from app.contests.contest import MAIN, commitment_of, practice_maps, section_deadlines
from app.contests.local_times import read_time, read_zone
from app.contests.trials import drop_trials
from app.errors import Conflict
from app.people.members import Teams
from app.people.sections import sections_of
from app.store.cascade import delete_with_dependents
from app.store.games import newest_version
from app.store.sources import kept_house, store_references
from app.store.tables import Contest, Player, Run, Submission, Team
from engine.game import Game
from engine.games import make_game
from engine.parameters import parameters_of
from engine.text import N_, BadInput

MOST_CONTESTS = 200
LONGEST_TITLE = 100
LONGEST_INSTRUCTIONS = 20_000
LARGEST_QUOTA = 10_000
LARGEST_TEAM = 20
SHORTEST_SECONDS, LONGEST_SECONDS = 0.1, 60

_LABELS = {
    "title": N_("Title"),
    "instructions": N_("Instructions"),
    "game_name": N_("Game"),
    "time_zone": N_("Time zone"),
    "opens_at": N_("Opening time"),
    "deadline": N_("Deadline"),
    "team_size": N_("Largest team"),
    "upload_quota": N_("Uploads for each player"),
    "hidden_maps": N_("Hidden maps"),
    "seconds_per_map": N_("Seconds for each hidden map"),
}
_COPIED = _LABELS.keys() - {"opens_at", "deadline"} | {"parameters"}


def copy_of(original: Contest) -> Contest:
    """The same rules and words, with new secrets and no times. It is not yet stored."""
    return Contest(slug="", **original.model_dump(include=_COPIED))


def create_contest(
    session: Session, slug: str, settings: Mapping[str, Any], original: Contest | None = None
) -> Contest:
    slug = slug.strip().lower()
    if not re.fullmatch(r"[a-z0-9][a-z0-9-]{0,39}", slug):
        raise BadInput(
            "bad_slug",
            N_("A short name is 1 to 40 English letters, digits and hyphens, such as week-3."),
        )
    # `new` is the address of the form that creates one.
    if slug == "new" or session.exec(select(Contest.id).where(Contest.slug == slug)).first():
        raise Conflict("slug_taken", N_("The short name %(slug)s is taken."), slug=slug)
    if session.exec(select(func.count()).select_from(Contest)).one() >= MOST_CONTESTS:
        raise Conflict(
            "too_many_contests", N_("A class has at most %(most)s contests."), most=MOST_CONTESTS
        )
    contest = _with_settings(session, copy_of(original) if original else Contest(slug=""), settings)
    contest.slug = slug
    record(session, "contest_created", contest=slug, commitment=commitment_of(contest))
    if contest.is_current:
        _unmark_others(session, contest)
    session.add(contest)
    store_references(session, contest.game)
    return contest


def edit_contest(session: Session, contest: Contest, settings: Mapping[str, Any]) -> None:
    """Change the settings that are given, and leave the rest."""
    edited = _with_settings(session, contest, settings)
    _check_team_size(session, edited)
    if edited.game != contest.game and has_files(session, contest):
        raise Conflict(
            "game_fixed",
            N_(
                "Files have been sent to this contest, so its game and parameters are fixed. "
                "For other rules, create a new contest."
            ),
        )
    old, new = commitment_of(contest), commitment_of(edited)
    if old != new and is_commitment_fixed(session, contest):
        raise Conflict(
            "commitment_fixed",
            N_("The hidden maps have been played, so the commitment can no longer change."),
        )
    if edited.game != contest.game:
        drop_trials(session, contest.id)
        store_references(session, edited.game)
    _log_changes(session, contest, edited)
    if old != new:
        record(session, "commitment_changed", contest=contest.slug, old=old, new=new)
    if practice_maps(edited) != practice_maps(contest):
        here = update(Submission).where(col(Submission.contest_id) == contest.id)
        session.exec(here.values(practice_share=None))
    if edited.is_current and not contest.is_current:
        _unmark_others(session, contest)
    contest.sqlmodel_update(edited.model_dump())


def _unmark_others(session: Session, contest: Contest) -> None:
    session.exec(update(Contest).values(is_current=False))
    record(session, "contest_marked", contest=contest.slug)


def _check_team_size(session: Session, contest: Contest) -> None:
    sizes = map(len, Teams(session, contest.id).members.values())
    if (largest := max(sizes, default=0)) and contest.team_size < max(2, largest):
        raise Conflict(
            "teams_too_large",
            N_("Teams have been formed, so this must be at least %(least)s."),
            least=max(2, largest),
        )


def delete_contest(session: Session, contest: Contest) -> None:
    if contest.slug == MAIN:
        raise Conflict(
            "main_stays",
            N_("The contest main stays, for scripts. While it is unused, students do not see it."),
        )
    if has_files(session, contest):
        raise Conflict(
            "has_uploads", N_("Files have been sent to this contest. Archive it instead.")
        )
    playing = Run.contest_id == contest.id, col(Run.status).in_(("queued", "running"))
    if session.exec(select(Run.id).where(*playing)).first():
        raise Conflict("run_active", N_("A run of this contest is under way. Cancel it first."))
    drop_trials(session, contest.id)
    record(session, "contest_deleted", contest=contest.slug)
    teams = session.exec(select(Team.id).where(Team.contest_id == contest.id)).all()
    delete_with_dependents(session, Player, col(Player.id).in_(teams))
    delete_with_dependents(session, Contest, col(Contest.id) == contest.id)


def has_files(session: Session, contest: Contest) -> bool:
    """Trials do not count. Waiting and refused uploads do: they are kept, and need the game."""
    uploads = select(Submission.id).where(
        Submission.contest_id == contest.id, col(Submission.version).is_not(None)
    )
    return session.exec(uploads.limit(1)).first() is not None


def is_commitment_fixed(session: Session, contest: Contest) -> bool:
    """Whoever has seen the entries on the hidden maps could pick the terms to pick the winner."""
    seen = select(Run.id).where(Run.contest_id == contest.id, Run.secret == contest.hidden_secret)
    played = session.exec(seen).first() is not None and has_files(session, contest)
    return played or contest.closed_at is not None


def prepare_game(session: Session, contest: Contest | None, settings: Mapping[str, Any]) -> None:
    """Finding a new game's baseline can take seconds, for which no write should hold up uploads."""
    kept_house(_game_with(session, contest or Contest(slug=""), settings))


def _game_with(session: Session, contest: Contest, settings: Mapping[str, Any]) -> Game:
    name = newest_version(session, settings.get("game", contest.game_name))
    return edited_game(contest, name, settings.get("parameters", {}))


def _with_settings(session: Session, contest: Contest, settings: Mapping[str, Any]) -> Contest:
    values = contest.model_dump() | dict(settings)
    values.pop("game", None)
    game = _game_with(session, contest, settings)
    zone = read_zone(values["time_zone"])
    for name in ("opens_at", "deadline"):
        if values[name]:
            values[name] = read_time(values[name], zone, stored=getattr(contest, name))
    by_section = _section_deadlines(session, contest, settings.get("section_deadlines", {}), zone)
    deadlines = filter(None, (values["deadline"], *by_section.values()))
    if values["opens_at"] and any(each <= values["opens_at"] for each in deadlines):
        raise BadInput("bad_time", N_("The deadline must come after the opening time."))
    tidied = {
        "title": " ".join(values["title"].split()),
        "instructions": values["instructions"].replace("\r\n", "\n").strip(),
        "game_name": game.name,
        "parameters": game.parameters,
        "time_zone": zone,
        "section_deadlines": {name: at.isoformat() for name, at in by_section.items()},
        "seconds_per_map": float(values["seconds_per_map"]),
    }
    return Contest(**values | tidied)


def _section_deadlines(
    session: Session, contest: Contest, given: Mapping[str, datetime | None], zone: str
) -> dict[str, datetime]:
    deadlines = section_deadlines(contest)
    for name, typed in given.items():
        stored = deadlines.pop(name, None)
        if typed and not stored and name not in sections_of(session):
            raise BadInput("no_section", N_("The roster has no section %(name)s."), name=name)
        if typed:
            deadlines[name] = read_time(typed, zone, stored)
    return deadlines


def edited_game(contest: Contest, name: str, given: Mapping[str, Any]) -> Game:
    kept = contest.parameters if name == contest.game_name else {}
    return make_game(name, kept | dict(given))


def _log_changes(session: Session, contest: Contest, edited: Contest) -> None:
    changes = [
        (label, getattr(contest, name), getattr(edited, name)) for name, label in _LABELS.items()
    ]
    if contest.game_name == edited.game_name:
        changes += [
            (wanted.label, getattr(contest.game, name), getattr(edited.game, name))
            for name, wanted in parameters_of(contest.game).items()
        ]
    for label, old, new in changes:
        if old != new:
            values = {"old": _shown(old, contest), "new": _shown(new, edited)}
            record(session, "contest_edited", contest=contest.slug, setting=label, **values)
    before, after = section_deadlines(contest), section_deadlines(edited)
    for name in sorted(before.keys() | after.keys()):
        if (old := before.get(name)) != (new := after.get(name)):
            values = {"old": _shown(old, contest), "new": _shown(new, edited)}
            record(session, "section_deadline_set", contest=contest.slug, section=name, **values)
    if contest.is_current and not edited.is_current:
        record(session, "contest_unmarked", contest=contest.slug)
    if edited.archived != contest.archived:
        kind = "contest_archived" if edited.archived else "contest_unarchived"
        record(session, kind, contest=contest.slug)


def _shown(value: object, contest: Contest) -> str:
    if isinstance(value, datetime):
        return in_zone(value, contest.time_zone)
    return "–" if value in (None, "") else str(value)
