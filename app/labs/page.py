"""What a lab page is made of."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from app.labs.simulator import Simulation
from engine.experiments.section import Chart, Table
from engine.text import N_, BadInput, Translate

Settings = Mapping[str, Any]
"""The value of each control, by name."""


@dataclass(frozen=True)
class Control:
    """A slider or, if its stops have `captions`, a row of buttons."""

    name: str
    label: str
    stops: Sequence[float] | Sequence[str]
    default: float | str
    captions: Sequence[str] = ()

    @property
    def texts(self) -> list[str]:
        """The stops as they are written in an address."""
        return [stop if isinstance(stop, str) else f"{stop:g}" for stop in self.stops]

    def read(self, text: str | None) -> float | str:
        if text is None:
            return self.default
        if text not in self.texts:
            rule = N_("%(name)s must be one of: %(families)s.")
            raise BadInput("bad_parameter", rule, name=self.name, families=", ".join(self.texts))
        return self.stops[self.texts.index(text)]


def tenths(low: int, high: int) -> list[float]:
    return [each / 10 for each in range(low, high + 1)]


@dataclass(frozen=True)
class LabPage:
    title: str
    section: str
    """Of the lecture."""
    question: str
    prose: str
    controls: Sequence[Control]
    figures: Callable[[Translate, Settings, Sequence[Any]], Sequence[Chart | Table]]
    """Given the results of `simulations`. It runs in the server, so it may take a millisecond."""
    simulations: Callable[[Settings], Sequence[Simulation]] = lambda settings: ()

    def read(self, query: Mapping[str, str]) -> Settings:
        return {control.name: control.read(query.get(control.name)) for control in self.controls}
