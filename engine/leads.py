"""Pairs of files that are alike in their text or in their play, with both kinds of evidence."""

from collections.abc import Sequence
from dataclasses import dataclass

from engine import agreement, similarity
from engine.agreement import Agreement, ClassPlay
from engine.likeness import Marks


@dataclass(frozen=True, slots=True)
class Lead(similarity.Match):
    """Its score is that of the stronger evidence."""

    text: float
    play: Agreement | None
    """None unless both files have played."""
    is_match: bool
    """Otherwise it is a near miss."""


@dataclass(frozen=True)
class Leads:
    pairs: list[Lead]
    """The strongest first."""
    too_short: list[int]
    too_plain: list[int]


def find_leads(texts: Sequence[similarity.Phrases], plays: Sequence[Marks | None]) -> Leads:
    """Both sequences have an item for each file, and a file that has not played has None."""
    short = {at for at, phrases in enumerate(texts) if len(phrases) < similarity.FEWEST_PHRASES}
    played = [at for at, marks in enumerate(plays) if marks is not None]
    row = {at: number for number, at in enumerate(played)}
    by_play = ClassPlay([marks for marks in plays if marks is not None]) if played else None
    pairs = {(match.first, match.second) for match in similarity.matches(texts, similarity.NEAR)}
    if by_play:
        pairs |= {(played[one], played[other]) for one, other in by_play.closest_pairs()}

    def lead(one: int, other: int) -> Lead:
        text = similarity.likeness(texts[one], texts[other])
        play = None
        if by_play and one in row and other in row:
            play = by_play.agreement(row[one], row[other])
        of_text, of_play = 0 if short & {one, other} else text, play.score if play else 0
        is_match = of_text >= similarity.THRESHOLD or of_play >= agreement.THRESHOLD
        return Lead(one, other, max(of_text, of_play), text, play, is_match)

    return Leads(
        sorted((lead(*pair) for pair in sorted(pairs)), key=lambda each: -each.score),
        sorted(short),
        [at for at in played if by_play and by_play.is_plain(row[at])],
    )
