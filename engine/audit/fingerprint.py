"""One hash over all that was played, which the result page shows and the verifier recomputes."""

import hashlib
import json
from collections.abc import Sequence

from engine.audit.commitment import Terms


class Fingerprint:
    def __init__(
        self, terms: Terms, seeds: Sequence[str], entries: Sequence[tuple[str, bool]]
    ) -> None:
        """Each entry is its source's hash, and whether it is the house's."""
        opening = json.dumps([terms.digest, seeds, entries], separators=(",", ":"))
        self._hash = hashlib.sha256(opening.encode())

    def add(self, totals: bytes, moves: bytes) -> None:
        """One entry on one batch, in the order of the audit file.

        A total is 8 little-endian bytes, and the moves are as `engine.moves` packs them.
        """
        self._hash.update(totals)
        self._hash.update(moves)

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()
