"""A contest's commitment, and whether a run keeps to it."""

from app.store.tables import Contest
from engine import RULES_VERSION
from engine.audit.commitment import Terms


def promised_terms(contest: Contest) -> Terms:
    return Terms(
        RULES_VERSION,
        contest.game_name,
        contest.game.parameters,
        contest.seconds_per_map,
        contest.hidden_maps,
        contest.hidden_secret,
    )


def commitment_of(contest: Contest) -> str:
    """SHA-256 of the hidden secret, the number of maps and the rules. It is safe to show."""
    return promised_terms(contest).digest
