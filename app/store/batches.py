"""Packs a batch's results into a row, and reads them back.

Numbers are little-endian: 8 bytes a total or ceiling, and 2 a move. `moves` holds each game's
length and then all the moves; `notes` is JSON of the output and the failures. Both are zlib.
"""

import json
import zlib
from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import numpy as np

from app.store.tables import StoredBatch
from engine.failure import Failure
from engine.game import Game
from engine.results import FAILED, BatchResult, Result, move_array
from engine.scoring import Integers


def pack(game: Game, source_hash: str, played: BatchResult, key: str | None) -> dict[str, Any]:
    """The columns of a StoredBatch."""
    results = played.results
    families = list(game.families)
    lengths = move_array(len(result.moves) for result in results)
    moves = np.frombuffer(b"".join([lengths, *(result.moves for result in results)]), np.uint16)
    notes = {
        "output": played.output,
        "failures": {at: asdict(each.failure) for at, each in enumerate(results) if each.failure},
    }
    return {
        "maps_key": key,
        "source_hash": source_hash,
        "seconds": played.seconds,
        "totals": np.array([result.ranked_total for result in results], "<i8").tobytes(),
        "ceilings": np.array([result.ceiling for result in results], "<i8").tobytes(),
        "families": bytes(families.index(result.family) for result in results),
        "output_cut": played.output_cut,
        "moves": zlib.compress(moves.astype("<u2").tobytes(), 1),
        "notes": zlib.compress(json.dumps(notes).encode(), 1),
    }


def integers(packed: bytes) -> Integers:
    return np.frombuffer(packed, "<i8")


def family_names(game: Game, packed: bytes) -> list[str]:
    families = list(game.families)
    return [families[number] for number in packed]


def unpack(game: Game, seeds: Sequence[str], batch: StoredBatch) -> BatchResult:
    totals, ceilings = integers(batch.totals).tolist(), integers(batch.ceilings).tolist()
    notes = json.loads(zlib.decompress(batch.notes))
    moves = np.frombuffer(zlib.decompress(batch.moves), "<u2").astype(np.uint16)
    results = []
    start = len(totals)
    for at, family in enumerate(family_names(game, batch.families)):
        end = start + int(moves[at])
        failure = notes["failures"].get(str(at))
        results.append(
            Result(
                seed=seeds[at],
                family=family,
                ceiling=ceilings[at],
                total=0 if totals[at] == FAILED else totals[at],
                moves=move_array(moves[start:end].tobytes()),
                failure=failure and Failure(**failure),
            )
        )
        start = end
    return BatchResult(tuple(results), notes["output"], batch.output_cut, batch.seconds)
