"""The audit file: JSON Lines, with a header, then any sources, then every entry's games."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field

from engine.audit.commitment import Terms
from engine.seeds import BATCH_SIZE

MOST_MAPS = 10_000
MOST_ENTRIES = 20_000
LONGEST_LINE = 16 * 2**20

Digest = Annotated[str, Field(pattern=r"^[0-9a-f]{64}$")]
Total = Annotated[int, Field(gt=-(2**63), lt=2**63)]
Numbers = Annotated[list[Annotated[int, Field(ge=0, lt=2**16)]], Field(fail_fast=True)]
Texts = Annotated[list[str], Field(fail_fast=True)]
Moves = Annotated[Numbers | Texts, Field(union_mode="left_to_right")]
"""In a one-file game, each move is the JSON text of the answer."""


class Line(BaseModel):
    model_config = ConfigDict(
        strict=True,
        allow_inf_nan=False,
        str_max_length=2000,
        ser_json_bytes="base64",
        val_json_bytes="base64",
    )


class AuditEntry(Line):
    name: str
    house: bool
    source_hash: str
    rank: int | None
    points: int
    firsts: int
    seconds: int
    thirds: int
    mean_share: float
    failures: int
    replayed: bool = False
    erased: bool = False
    """Its file is gone with its author, or still withheld, so only its moves can be checked."""
    after_timeouts: Literal["play_on", "score_zero"] | None = None


class Header(Line):
    format: Literal["nodefarm-audit-1"]
    contest: str
    revision: int | None
    """None in the teacher's preview of a run that is not published."""
    reason: str
    commitment: Digest
    committed: bool
    promised: Terms | None
    """What the commitment is the hash of. A run on listed seeds leaves that secret unrevealed."""
    played: Terms
    platform: dict[str, str]
    fingerprint: Digest
    has_sources: bool
    seeds: Sequence[str] = Field(min_length=1, max_length=MOST_MAPS)
    entries: list[AuditEntry] = Field(min_length=1, max_length=MOST_ENTRIES, fail_fast=True)


class SourceLine(Line):
    entry: int
    file: bytes | None
    """None for the oracle, which is not a file."""


class GamesLine(Line):
    """One entry on one batch of maps. A failed game has no total, and its moves so far."""

    block: int
    """The number of the batch, under the name that the format has for it."""
    entry: int
    totals: list[Total | None] = Field(max_length=BATCH_SIZE, fail_fast=True)
    moves: list[Moves] = Field(max_length=BATCH_SIZE, fail_fast=True)
