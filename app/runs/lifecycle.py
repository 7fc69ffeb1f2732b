"""An official run from its request to its ranks."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass

import numpy as np
from sqlmodel import Session, col, select, update

from app.actions import record
from app.contests.contest import promised_terms
from app.contests.entries import last_upload_id, unjudged
from app.errors import Conflict
from app.people.players import logged_name
from app.runs.entries import closing_upload_id, due_entries, entries_of, totals_of
from app.runs.fairness import check_unrevealed
from app.runs.run import (
    ACTIVE,
    MOST_MAPS,
    find_run,
    maps_of,
    on_same_maps,
    predates_reopening,
    publications_of,
    publications_under,
    runs_of,
)
from app.store.tables import Contest, Player, Run, RunEntry, Submission
from engine import RULES_VERSION, scoring
from engine.platform import this_platform
from engine.results import FAILED
from engine.seeds import check_seeds
from engine.text import N_


@dataclass(frozen=True)
class MapChoice:
    """At most one of the first four is given. None asks for the committed run."""

    maps: int | None = None
    seeds: Sequence[str] | None = None
    correction: bool = False
    repeat: int | None = None
    replayed: Sequence[int] = ()
    """With `correction` or `repeat`: that run's entries whose failed maps are played again."""


def draft_run(session: Session, contest: Contest, choice: MapChoice) -> Run:
    """The run that a choice of maps stands for, not yet stored. Refused if it would be unfair."""
    listed = None if choice.seeds is None else list(check_seeds(choice.seeds, MOST_MAPS))
    run = Run(
        contest_id=contest.id,
        last_upload_id=last_upload_id(session),
        game_name=contest.game_name,
        parameters=contest.game.parameters,
        seconds_per_map=contest.seconds_per_map,
        rules_version=RULES_VERSION,
        platform=this_platform(),
        maps=len(listed) if listed else choice.maps or contest.hidden_maps,
        secret=None if listed else contest.hidden_secret,
        listed_seeds=listed,
        promise=asdict(promised_terms(contest)),
    )
    if model := _model_for(session, contest, choice):
        copied = {"game_name", "parameters", "seconds_per_map", "maps", "secret", "listed_seeds"}
        # Terms that were edited away since the model was played bind nobody.
        if predates_reopening(model, contest):
            copied.add("promise")
        run.sqlmodel_update(model.model_dump(include=copied))
    elif published := publications_of(session, contest.id):
        model = published[-1][1]
    if model and model.status == "done" and on_same_maps(run, model):
        run.model_id = model.id
    run.replayed = _checked_replays(session, run, choice.replayed) if choice.replayed else []
    entries = due_entries(session, run, run.last_upload_id)
    if earlier := publications_under(session, run):
        run.last_upload_id = closing_upload_id(earlier)
    else:
        entries += session.exec(
            select(Submission).where(
                Submission.contest_id == contest.id,
                Submission.status == "queued",
                col(Submission.version).is_not(None),
            )
        )
    check_unrevealed(session, run, entries)
    return run


def _model_for(session: Session, contest: Contest, choice: MapChoice) -> Run | None:
    if choice.repeat:
        if (model := find_run(session, choice.repeat)).contest_id != contest.id:
            raise Conflict("other_contest", N_("That run belongs to another contest."))
        return model
    if not choice.correction:
        return None
    if published := publications_of(session, contest.id):
        return published[-1][1]
    raise Conflict(
        "never_published", N_("Nothing has been published, so there is nothing to correct.")
    )


def _checked_replays(session: Session, run: Run, entry_ids: Sequence[int]) -> list[int]:
    due = {
        (each.player_id, each.source_hash)
        for each in due_entries(session, run, run.last_upload_id)
        if each.status != "erased"
    }
    failed = select(RunEntry).where(RunEntry.run_id == run.model_id, RunEntry.failures > 0)
    allowed = {
        each.id for each in session.exec(failed) if (each.player_id, each.source_hash) in due
    }
    if not set(entry_ids) <= allowed:
        raise Conflict(
            "nothing_to_replay",
            N_(
                "Maps can be played again only for an entry that failed on them, and that still "
                "stands."
            ),
        )
    return sorted(set(entry_ids))


def request_run(session: Session, contest: Contest, choice: MapChoice) -> Run:
    """It replaces an unfinished run on the same maps, unless that is the very same run."""
    run = draft_run(session, contest, choice)
    asked = set(run.replayed)
    for other in _unfinished_on_same_maps(session, run):
        asked -= set(other.replayed)
        run.replayed = sorted({*run.replayed, *other.replayed})
        if _contents(session, other) == _contents(session, run):
            return other
        cancel(session, other)
    session.add(run)
    session.flush()
    record(session, "run_started", contest=contest.slug, run=run.id, maps=run.maps)
    for id_ in sorted(asked):
        author = select(Player).join(RunEntry).where(RunEntry.id == id_)
        details = {"run": run.id, "player": logged_name(session.exec(author).one())}
        record(session, "entry_replayed", contest=contest.slug, **details)
    return run


def _unfinished_on_same_maps(session: Session, run: Run) -> list[Run]:
    others = runs_of(session, run.contest_id)
    return [each for each in others if each.status in ACTIVE and on_same_maps(run, each)]


def _contents(session: Session, run: Run) -> object:
    if run.started_at:
        files = {each.submission_id for each in entries_of(session, run)} - {None}
    else:
        files = {each.id for each in due_entries(session, run, run.last_upload_id)}
    waiting = unjudged(session, run.contest_id, run.last_upload_id)
    return files, waiting, run.promise, run.model_id, run.replayed


def cancel(session: Session, run: Run) -> None:
    """The batches that it has played are kept."""
    if run.status == "done":
        raise Conflict("run_done", N_("This run has already finished."))
    if run.status in ACTIVE:
        run.status = "cancelled"
        slug = session.get_one(Contest, run.contest_id).slug
        record(session, "run_cancelled", contest=slug, run=run.id)


def resume(session: Session, run: Run) -> None:
    """Go on with the entries that it had, or would have had, when it was requested."""
    if run.status == "cancelled":
        if others := _unfinished_on_same_maps(session, run):
            raise Conflict(
                "run_replaced",
                N_("Run %(number)s is playing the same maps. Cancel it first, or let it finish."),
                number=others[0].id,
            )
        run.status = "running" if run.started_at else "queued"
        slug = session.get_one(Contest, run.contest_id).slug
        record(session, "run_resumed", contest=slug, run=run.id)


def rank_run(session: Session, id_: int) -> Callable[[Session], None]:
    """Rank the entries, now that every batch has a result. What it returns stores the ranks."""
    run = session.get_one(Run, id_)
    entries = entries_of(session, run)
    found = totals_of(session, maps_of(run), entries)
    students = sum(entry.house_name is None for entry in entries)
    figures = ("rank", "points", "firsts", "seconds", "thirds", "mean_share", "failures")
    rows = [
        {"id": entries[row.entrant].id} | {name: getattr(row, name) for name in figures}
        for row in scoring.standings(found.totals[:students], found.ceilings)
    ]
    rows += [
        {
            "id": entry.id,
            "mean_share": float(scoring.shares(totals, found.ceilings).mean()),
            "failures": int(np.count_nonzero(totals == FAILED)),
        }
        for entry, totals in zip(entries[students:], found.totals[students:], strict=True)
    ]

    def store(writer: Session) -> None:
        current = writer.get(Run, id_)
        if current and current.status == "running":
            writer.exec(update(RunEntry), params=rows)
            current.status = "done"

    return store
