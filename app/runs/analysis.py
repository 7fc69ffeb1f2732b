"""What takes all of a run's games to work out. It is done once, and stored."""

import threading
from dataclasses import asdict
from typing import Any

import numpy as np
from sqlmodel import Session, select

from app.runs.commitment import played_terms
from app.runs.lifecycle import entries_of, finished_run, maps_of, totals_of
from app.store.database import Database
from app.store.map_sets import Totals, packed_games
from app.store.tables import Analysis, Run
from engine import scoring
from engine.audit.fingerprint import Fingerprint
from engine.bootstrap import FEWEST_MAPS, certainties
from engine.results import FAILED
from engine.statistics import estimate, paired_difference

RACERS = 100
MOST_FAILURES_LISTED = 20

_one_at_a_time = threading.Lock()


def analyse(db: Database, run_id: int) -> None:
    """See that a finished run has its analysis. Publishing does, so no outsider waits for one."""
    if _is_stored(db, run_id):
        return
    with _one_at_a_time:
        if not _is_stored(db, run_id):
            with db.read() as session:
                analysis = _analysis_of(session, finished_run(session, run_id))
            with db.write(durable=False, visible=False) as session:
                session.add(analysis)


def _is_stored(db: Database, run_id: int) -> bool:
    with db.read() as session:
        return bool(session.exec(select(Analysis.run_id).where(Analysis.run_id == run_id)).first())


def _analysis_of(session: Session, run: Run) -> Analysis:
    entries, maps = entries_of(session, run), maps_of(run)
    hashes = [entry.source_hash for entry in entries]
    who = [(entry.source_hash, entry.house_name is not None) for entry in entries]
    fingerprint = Fingerprint(played_terms(run), maps.seeds, who)
    for _, _, totals, moves in packed_games(session, maps, hashes):
        fingerprint.add(totals, moves)
    found = totals_of(session, maps, entries)
    students = found.totals[: sum(entry.house_name is None for entry in entries)]
    findings = _findings(found, baseline_row=len(students))
    if run.maps >= FEWEST_MAPS:
        for each, certainty in zip(findings, certainties(students, found.ceilings), strict=False):
            each.update(asdict(certainty))
    places = ["".join(map(str, row)) for row in scoring.places(students)[:RACERS].tolist()]
    return Analysis(
        run_id=run.id,
        fingerprint=fingerprint.digest,
        findings={str(entry.id): each for entry, each in zip(entries, findings, strict=True)},
        race={"places": places, "families": found.families},
    )


def _findings(found: Totals, baseline_row: int) -> list[dict[str, Any]]:
    baseline = scoring.shares(found.totals[baseline_row], found.ceilings)
    findings = []
    for totals in found.totals:
        shares = scoring.shares(totals, found.ceilings)
        difference = paired_difference(shares, baseline)
        failed = np.flatnonzero(totals == FAILED)[:MOST_FAILURES_LISTED] + 1
        findings.append(
            {
                "share_error": estimate(shares).error,
                "difference": difference.mean,
                "difference_error": difference.error,
                "failed_maps": failed.tolist(),
            }
        )
    return findings
