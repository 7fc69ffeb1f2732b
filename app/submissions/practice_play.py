"""How stored files played on a contest's practice maps, in the form in which play is compared."""

from collections.abc import Sequence
from functools import lru_cache

from sqlmodel import Session

from app.store.database import Database
from app.store.map_sets import MapSet, batches_played, load_batches
from engine.likeness import Marks, marks_of


def fully_played(session: Session, maps: MapSet, hashes: Sequence[str]) -> frozenset[str]:
    counts = batches_played(session, maps, hashes)
    return frozenset(hash_ for hash_, (count, _) in counts.items() if count == len(maps.keys))


@lru_cache(maxsize=4096)  # 22 MiB when full. A stored result never changes.
def stored_marks(db: Database, maps: MapSet, hash_: str) -> Marks:
    """Only for a source that has played all the maps."""
    with db.read() as session:
        batches = load_batches(session, maps, hash_)
        return marks_of(result.moves for batch in batches for result in batch.results)
