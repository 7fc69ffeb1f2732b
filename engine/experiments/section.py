"""The parts of a report. Their text is already translated; drawing them is the app's job."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from engine.bench import Bench
from engine.text import Translate


@dataclass(frozen=True)
class Lab:
    """What an experiment is given. An experiment is a function from a Lab to a Section."""

    bench: Bench
    translate: Translate
    size: float = 1.0
    """How much work to do, as a multiple of the usual."""

    def scaled(self, usual: int, least: int = 2) -> int:
        return max(least, round(usual * self.size))


@dataclass(frozen=True)
class Table:
    """The first column names the rows."""

    caption: str
    columns: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Series:
    label: str
    x: Sequence[float] | Sequence[str]
    """Numbers, or for bars the names of the groups, the same in every series."""
    y: Sequence[float]
    errors: Sequence[float] | None = None
    style: Literal["line", "dashed", "dots", "bars"] = "line"


@dataclass(frozen=True)
class Chart:
    title: str
    x_label: str
    y_label: str
    series: Sequence[Series]
    log_x: bool = False
    log_y: bool = False


@dataclass(frozen=True)
class Claim:
    """A figure from the source beside ours."""

    label: str
    theirs: float
    ours: float
    tolerance: float
    """How far apart luck and rounding alone could put the two: about two standard errors."""
    digits: int = 1
    unit: str = ""
    up_to: float | None = None
    """Where the source gives a range, its upper end."""

    @property
    def agrees(self) -> bool:
        highest = self.theirs if self.up_to is None else self.up_to
        return bool(self.theirs - self.tolerance <= self.ours <= highest + self.tolerance)


@dataclass(frozen=True)
class Finding:
    """A statement from the source that has no figure, with what we measured about it."""

    label: str
    agrees: bool
    evidence: str


@dataclass(frozen=True)
class Section:
    title: str
    source: str
    """Where the experiment comes from, such as "Paper, table 8"."""
    prose: Sequence[str]
    """Paragraphs of plain text."""
    tables: Sequence[Table] = ()
    charts: Sequence[Chart] = ()
    claims: Sequence[Claim | Finding] = ()
