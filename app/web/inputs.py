"""Bounds on what a request may carry."""

from typing import Annotated

from fastapi import Path, Query
from pydantic import BaseModel, ConfigDict

LONGEST_WAIT = 600.0

Id = Annotated[int, Path(ge=1, le=2**63 - 1)]
Section = Annotated[str, Query(max_length=200, description="Only this section of the roster.")]
Wait = Annotated[
    float,
    Query(ge=0, allow_inf_nan=False, description="Seconds to hold the reply for, 600 at most."),
]


class Input(BaseModel):
    """A JSON body. A misspelt field is an error rather than a silent default."""

    model_config = ConfigDict(extra="forbid", str_max_length=2000, allow_inf_nan=False)
