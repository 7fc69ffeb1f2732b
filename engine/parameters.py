"""The parameters of a game, declared once for forms, flags and validation."""

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Any, Literal

from engine.text import N_, BadInput

if TYPE_CHECKING:
    from engine.game import Game


@dataclass(frozen=True)
class Parameter:
    """`count` is an integer from `low` to `high`, and `family` one of the game's, or None.

    `fractions` is None, or a tuple of `low` to `high` numbers between 0 and 1.
    """

    kind: Literal["count", "switch", "family", "fractions"]
    label: str
    low: int = 0
    high: int = 0


def parameter(default: Any, description: Parameter) -> Any:
    return field(default=default, metadata={"parameter": description})


def parameters_of(game: "Game | type[Game]") -> dict[str, Parameter]:
    return {each.name: each.metadata["parameter"] for each in fields(game)}


def check_parameters(game: "Game") -> None:
    for name, wanted in parameters_of(game).items():
        value = getattr(game, name)
        match wanted.kind:
            case "count":
                good = type(value) is int and wanted.low <= value <= wanted.high
                rule = N_("%(name)s must be a whole number from %(low)s to %(high)s.")
            case "switch":
                good = type(value) is bool
                rule = N_("%(name)s must be true or false.")
            case "family":
                good = value is None or (type(value) is str and value in game.families)
                rule = N_("%(name)s must be one of: %(families)s.")
            case "fractions":
                good = value is None or (
                    type(value) is tuple
                    and wanted.low <= len(value) <= wanted.high
                    and all(type(each) in (int, float) and 0 <= each <= 1 for each in value)
                )
                rule = N_("%(name)s must be %(low)s to %(high)s numbers between 0 and 1.")
        if not good:
            raise BadInput(
                "bad_parameter",
                rule,
                name=name,
                low=wanted.low,
                high=wanted.high,
                families=", ".join(game.families),
            )
