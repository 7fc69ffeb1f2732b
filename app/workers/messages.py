"""What crosses the broker, as JSON. A worker sends moves, and never a score."""

import base64
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter

from app.workers.broker import versions
from engine.failure import checked_failure
from engine.game import Game
from engine.games import make_game, map_of
from engine.moves import pack_moves, unpack_moves
from engine.results import BatchResult, Result, kept_moves
from engine.work import Limits, Work


class Order(BaseModel):
    versions: dict[str, str]
    source: str | None
    game: str
    parameters: dict[str, Any]
    seeds: tuple[str, ...]
    limits: Limits

    @classmethod
    def of(cls, work: Work) -> Self:
        return cls(
            versions=versions(),
            source=work.source,
            game=work.game.name,
            parameters=work.game.parameters,
            seeds=work.seeds,
            limits=work.limits,
        )

    def work(self) -> Work:
        return Work(self.source, make_game(self.game, self.parameters), self.seeds, self.limits)


class GameRecord(BaseModel):
    moves: str
    """Base64 of this one game, as `engine.moves` packs it."""
    failure: dict[str, Any] | None


Seconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class Played(BaseModel):
    kind: Literal["played"] = "played"
    ticket: str
    games: list[GameRecord]
    output: str = Field(max_length=Limits.output_bytes)
    output_cut: bool
    seconds: Seconds

    @classmethod
    def of(cls, ticket: str, game: Game, batch: BatchResult) -> Self:
        games = [
            GameRecord(
                moves=base64.b64encode(pack_moves(game, [result.moves])).decode(),
                failure=asdict(result.failure) if result.failure else None,
            )
            for result in batch.results
        ]
        return cls(
            ticket=ticket,
            games=games,
            output=batch.output,
            output_cut=batch.output_cut,
            seconds=batch.seconds,
        )

    def scored(self, work: Work) -> BatchResult:
        """Replay the moves on our own maps. Raises unless they are a legal game on each."""
        results = []
        for seed, record in zip(work.seeds, self.games, strict=True):
            map_ = map_of(work.game, seed)
            (moves,) = unpack_moves(work.game, base64.b64decode(record.moves), 1)
            failure = None if record.failure is None else checked_failure(record.failure)
            if failure:
                work.game.replay(map_, moves[: work.game.decisions])
            total = 0 if failure else work.game.total(map_, moves)
            kept = kept_moves(work.game, moves[: work.game.decisions])
            results.append(Result(seed, map_.family, map_.ceiling, total, kept, failure))
        return BatchResult(tuple(results), self.output, self.output_cut, self.seconds)


class Faulted(BaseModel):
    kind: Literal["faulted"] = "faulted"
    ticket: str
    problem: str
    of_game: bool = False
    """True if the game's file is to blame, and not the worker."""


class Heartbeat(BaseModel):
    kind: Literal["heartbeat"] = "heartbeat"
    worker: str = Field(max_length=300)
    judges: int = Field(ge=0, le=256)
    versions: dict[str, str]
    games: list[str] = []
    """The hashes of the games' files that its operator has named."""
    playing: dict[str, Seconds]
    """By ticket, the time so far of each batch that has been played on since the last heartbeat."""


Report = Played | Faulted | Heartbeat
REPORT: TypeAdapter[Report] = TypeAdapter(Annotated[Report, Field(discriminator="kind")])
