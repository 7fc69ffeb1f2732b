"""A contest's commitment, and whether a run keeps to it."""

from app.store.tables import Run
from engine.audit.commitment import Terms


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
