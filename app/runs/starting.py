"""Asking for a run, and how long it would take."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass

from sqlmodel import Session, col, select

from app.actions import record
from app.contests.contest import promised_terms
from app.errors import Conflict
from app.runs.fairness import check_unrevealed
from app.runs.lifecycle import MOST_MAPS, find_run, maps_of
from app.runs.reopening import due_entries, predates_reopening, publications_of
from app.store.map_sets import blocks_played
from app.store.sources import house_hash
from app.store.tables import Block, Contest, Run, Submission
from engine import RULES_VERSION
from engine.platform import this_platform
from engine.seeds import check_seeds
from engine.text import N_

# What a block costs beyond the time that its strategy is charged: the fork, the maps, the storing.
OVERHEAD_SECONDS = 0.01
HOUSE_SECONDS = 0.05


@dataclass(frozen=True)
class Wish:
    """At most one is given. None of them asks for the committed run."""

    maps: int | None = None
    seeds: Sequence[str] | None = None
    correction: bool = False
    repeat: int | None = None


@dataclass(frozen=True)
class Estimate:
    entries: int
    maps: int
    blocks: int
    reused_blocks: int
    seconds: float | None
    """None while no judge plays official runs."""


def draft_run(session: Session, contest: Contest, wish: Wish) -> Run:
    """The run that a wish stands for, not yet stored. Refused if it would be unfair."""
    listed = None if wish.seeds is None else list(check_seeds(wish.seeds, MOST_MAPS))
    run = Run(
        contest_id=contest.id,
        game_name=contest.game_name,
        parameters=contest.game.parameters,
        seconds_per_map=contest.seconds_per_map,
        rules_version=RULES_VERSION,
        platform=this_platform(),
        maps=len(listed) if listed else wish.maps or contest.hidden_maps,
        secret=None if listed else contest.hidden_secret,
        listed_seeds=listed,
        promise=asdict(promised_terms(contest)),
    )
    if model := _model_for(session, contest, wish):
        copied = {"game_name", "parameters", "seconds_per_map", "maps", "secret", "listed_seeds"}
        # Terms that were edited away since the model was played bind nobody.
        if predates_reopening(model, contest):
            copied.add("promise")
        run.sqlmodel_update(model.model_dump(include=copied))
    entries = due_entries(session, run, run.created_at)
    if not predates_reopening(run, contest):
        entries += session.exec(
            select(Submission).where(
                Submission.contest_id == contest.id,
                Submission.status == "queued",
                col(Submission.version).is_not(None),
            )
        )
    check_unrevealed(session, run, entries)
    return run


def _model_for(session: Session, contest: Contest, wish: Wish) -> Run | None:
    if wish.repeat:
        if (model := find_run(session, wish.repeat)).contest_id != contest.id:
            raise Conflict("other_contest", N_("That run belongs to another contest."))
        return model
    if not wish.correction:
        return None
    if published := publications_of(session, contest.id):
        return published[-1][1]
    raise Conflict(
        "never_published", N_("Nothing has been published, so there is nothing to correct.")
    )


def request_run(session: Session, contest: Contest, wish: Wish) -> Run:
    run = draft_run(session, contest, wish)
    session.add(run)
    session.flush()
    record(session, "run_started", contest=contest.slug, run=run.id, maps=run.maps)
    return run


def estimate(session: Session, run: Run, judges: int) -> Estimate:
    """From the time that each entry took on the public maps, which are one block."""
    entries, maps = due_entries(session, run, run.created_at), maps_of(run)
    verdicts = select(Block.source_hash, Block.seconds).where(
        col(Block.id).in_([entry.block_id for entry in entries])
    )
    costs = {house_hash(run.game, name): HOUSE_SECONDS for name in run.game.references}
    costs.update(session.exec(verdicts).all())
    done, blocks = blocks_played(session, maps, list(costs)), len(maps.blocks)
    seconds = sum(
        (blocks - done.get(hash_, 0)) * (cost + OVERHEAD_SECONDS) for hash_, cost in costs.items()
    )
    return Estimate(
        entries=len(entries),
        maps=run.maps,
        blocks=blocks * len(costs),
        reused_blocks=sum(done.values()),
        seconds=seconds / judges if judges else None,
    )
