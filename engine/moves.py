"""The moves of a batch's games as bytes, for the database, fingerprints and workers.

Numbered moves are two little-endian bytes each: every game's length, and then all the moves.
JSON moves are one JSON list, with a list of texts for each game.
"""

import json
from collections.abc import Sequence
from itertools import accumulate, chain, pairwise

import numpy as np

from engine.game import Game, Move
from engine.results import move_array


def pack_moves(game: Game, games: Sequence[Sequence[Move]]) -> bytes:
    if game.moves_are_json:
        return json.dumps([list(moves) for moves in games], separators=(",", ":")).encode()
    numbers = b"".join(move_array(each) for each in chain([map(len, games)], games))
    return np.frombuffer(numbers, np.uint16).astype("<u2").tobytes()


def unpack_moves(game: Game, packed: bytes, count: int) -> list[Sequence[Move]]:
    if game.moves_are_json:
        return [tuple(moves) for moves in json.loads(packed)]
    numbers = move_array(np.frombuffer(packed, "<u2").astype(np.uint16).tobytes())
    ends = accumulate(numbers[:count], initial=count)
    return [numbers[start:end] for start, end in pairwise(ends)]
