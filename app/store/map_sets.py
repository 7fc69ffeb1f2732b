"""A list of maps under one set of rules, and the results stored for it."""

import hashlib
import json
import sys
import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from sqlmodel import Session, col, func, select

from app.store.blocks import family_names, integers, unpack
from app.store.tables import Block
from engine import RULES_VERSION
from engine.game import Game
from engine.results import BatchResult
from engine.scoring import Integers, shares
from engine.seeds import BATCH_SIZE, in_batches
from engine.work import Limits, Work


@dataclass(frozen=True)
class MapSet:
    game: Game
    seeds: tuple[str, ...]
    seconds_per_map: float
    rules_version: int = RULES_VERSION

    @cached_property
    def blocks(self) -> list[tuple[str, ...]]:
        return in_batches(self.seeds)

    @cached_property
    def keys(self) -> list[str]:
        """One for each block. Sets that share a block share its key, and so its results."""
        game = self.game
        rules = [self.rules_version, game.name, game.parameters, float(self.seconds_per_map)]
        return [
            hashlib.sha256(json.dumps([rules, seeds], sort_keys=True).encode()).hexdigest()[:32]
            for seeds in self.blocks
        ]

    def part(self, first: int, blocks: int = 1) -> "MapSet":
        """Some of the blocks, which keep their keys."""
        return replace(self, seeds=self.seeds[first * BATCH_SIZE : (first + blocks) * BATCH_SIZE])

    def work(self, source: str | None, block: int) -> Work:
        limits = Limits(self.seconds_per_map, per_map=True)
        return Work(source, self.game, self.blocks[block], limits)


@dataclass(frozen=True)
class Totals:
    totals: Integers
    """A row for each source and a column for each map, with FAILED for a failed game."""
    ceilings: Integers
    families: list[str]


def played(session: Session, maps: MapSet, hashes: Sequence[str]) -> set[tuple[int, str]]:
    """The (block, source) pairs that already have a result."""
    number = {key: at for at, key in enumerate(maps.keys)}
    found = select(Block.maps_key, Block.source_hash).where(
        col(Block.maps_key).in_(maps.keys), col(Block.source_hash).in_(set(hashes))
    )
    # A large run has a million pairs, which then share their strings.
    rows = session.exec(found.execution_options(yield_per=10_000))
    return {(number[str(key)], sys.intern(hash_)) for key, hash_ in rows}


def load_totals(session: Session, maps: MapSet, hashes: Sequence[str]) -> Totals | None:
    """None until every source has played every block. A source may be listed more than once."""
    wanted = set(hashes)
    totals = np.empty((len(hashes), len(maps.seeds)), np.int64)
    ceilings, families = b"", b""
    for at, key in enumerate(maps.keys):
        here = (Block.maps_key == key, col(Block.source_hash).in_(wanted))
        found = dict(session.exec(select(Block.source_hash, Block.totals).where(*here)).all())
        if not wanted or len(found) < len(wanted):
            return None
        columns = integers(b"".join(found[hash_] for hash_ in hashes)).reshape(len(hashes), -1)
        totals[:, at * BATCH_SIZE : (at + 1) * BATCH_SIZE] = columns
        any_row = session.exec(select(Block.ceilings, Block.families).where(*here).limit(1)).one()
        ceilings, families = ceilings + any_row[0], families + any_row[1]
    return Totals(totals, integers(ceilings), family_names(maps.game, families))


def mean_share(session: Session, maps: MapSet, hash_: str) -> float | None:
    """None until the source has played every block."""
    rows = session.exec(
        select(Block.totals, Block.ceilings).where(
            col(Block.maps_key).in_(maps.keys), Block.source_hash == hash_
        )
    ).all()
    if len(rows) < len(maps.keys):
        return None
    totals, ceilings = (integers(b"".join(column)) for column in zip(*rows, strict=True))
    return float(shares(totals, ceilings).mean())


def load_blocks(session: Session, maps: MapSet, hash_: str) -> Iterator[BatchResult]:
    """One source's results, moves and output, in seed order, for the blocks it has played."""
    found = select(Block).where(col(Block.maps_key).in_(maps.keys), Block.source_hash == hash_)
    by_key = {block.maps_key: block for block in session.exec(found)}
    for key, seeds in zip(maps.keys, maps.blocks, strict=True):
        if key in by_key:
            yield unpack(maps.game, seeds, by_key[key])


def blocks_played(session: Session, maps: MapSet, hashes: Sequence[str]) -> dict[str, int]:
    """How many blocks each source has a result for. One that has none is left out."""
    counted = (
        select(Block.source_hash, func.count())
        .where(col(Block.maps_key).in_(maps.keys), col(Block.source_hash).in_(set(hashes)))
        .group_by(col(Block.source_hash))
    )
    return dict(session.exec(counted).all())


def packed_games(
    session: Session, maps: MapSet, hashes: Sequence[str]
) -> Iterator[tuple[int, int, bytes, bytes]]:
    """(block, position in `hashes`, totals, lengths and moves), block by block, of a whole run."""
    for block, key in enumerate(maps.keys):
        rows = select(Block.source_hash, Block.totals, Block.moves).where(
            Block.maps_key == key, col(Block.source_hash).in_(set(hashes))
        )
        found = {hash_: (totals, moves) for hash_, totals, moves in session.exec(rows)}
        for at, hash_ in enumerate(hashes):
            totals, moves = found[hash_]
            yield block, at, totals, zlib.decompress(moves)
