"""Finding a run, and what follows from its terms."""

from sqlmodel import Session, col, select

from app.errors import Conflict, NotFound
from app.store.map_sets import MapSet
from app.store.tables import Contest, Publication, Run
from engine.audit import lines
from engine.audit.commitment import Terms
from engine.seeds import PUBLIC_SEEDS, derive_seeds
from engine.text import N_

MOST_MAPS = lines.MOST_MAPS
ACTIVE = ("queued", "running")


def find_run(session: Session, id_: int) -> Run:
    if run := session.get(Run, id_):
        return run
    raise NotFound("no_run", N_("There is no such run."))


def finished_run(session: Session, id_: int) -> Run:
    if (run := find_run(session, id_)).status != "done":
        raise Conflict("run_not_done", N_("This run has not finished."))
    return run


def runs_of(session: Session, contest_id: int) -> list[Run]:
    """Newest first."""
    runs = select(Run).where(Run.contest_id == contest_id)
    return list(session.exec(runs.order_by(col(Run.id).desc())))


def publications_of(session: Session, contest_id: int) -> list[tuple[Publication, Run]]:
    """Oldest first, the withdrawn ones too."""
    rows = select(Publication, Run).join(Run).where(Publication.contest_id == contest_id)
    return list(session.exec(rows.order_by(col(Publication.revision))))


def publications_under(session: Session, run: Run) -> list[tuple[Publication, Run]]:
    """Those under the run's own commitment, oldest first. Reopening starts a new list."""
    history = publications_of(session, run.contest_id)
    return [each for each in history if promise_of(each[1]).secret == promise_of(run).secret]


def public_seeds_in(run: Run) -> int:
    """How many of its maps the students have had all along."""
    return len(set(PUBLIC_SEEDS).intersection(run.listed_seeds or ()))


def maps_of(run: Run) -> MapSet:
    seeds = derive_seeds(run.secret, run.maps) if run.secret else tuple(run.listed_seeds or ())
    return MapSet(run.game, seeds, run.seconds_per_map, run.rules_version)


def promise_of(run: Run) -> Terms:
    return Terms(**run.promise)


def played_terms(run: Run) -> Terms:
    return Terms(
        run.rules_version, run.game_name, run.parameters, run.seconds_per_map, run.maps, run.secret
    )


def departures_of(run: Run) -> list[str]:
    """Why the run is not the committed one, as marked messages. Empty if it is."""
    return promise_of(run).departures(played_terms(run))


def on_same_maps(one: Run, other: Run) -> bool:
    return (played_terms(one), one.listed_seeds) == (played_terms(other), other.listed_seeds)


def predates_reopening(run: Run, contest: Contest) -> bool:
    """Whether it was played under an earlier commitment, as a late correction also is."""
    return promise_of(run).secret != contest.hidden_secret
