"""The parameters of a game, declared once for forms, flags and validation."""

import re
import unicodedata
from dataclasses import dataclass, field, fields
from typing import Any, ClassVar, Literal, Protocol

from engine.text import N_, BadInput

LONGEST_TYPED = 5000

_NUMBER = r"(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?"
_BETWEEN = {
    "fractions": r"[\s,;、]+",
    "weights": r"[\s,;、:/]+",
    "range": r"\s*(?:(?<!e)[-−–—~〜]+|\.{2,}|to|到|至)\s*|[\s,;、]+",
}


@dataclass(frozen=True)
class Parameter:
    """`count` is an integer from `low` to `high`, and `number` a float. `family` is one of the
    game's, or None.

    `fractions` is None, or a tuple of `low` to `high` numbers between 0 and 1. A `range` is two
    numbers from `low` to `high`, the lower first, and `weights` one such number for each family.
    These three may also be given as the text that a person typed.
    """

    kind: Literal["count", "number", "switch", "family", "fractions", "range", "weights"]
    label: str
    low: float = 0
    high: float = 0
    hint: str = ""
    percent: bool = False
    advanced: bool = False
    """Forms fold it away, None means its default, and at its default it is not recorded."""


class Configurable(Protocol):
    """A game: a dataclass whose fields are its parameters."""

    __dataclass_fields__: ClassVar[dict[str, Any]]
    families: ClassVar[dict[str, str]]


def parameter(default: Any, description: Parameter) -> Any:
    return field(default=default, metadata={"parameter": description})


def parameters_of(game: Configurable | type[Configurable]) -> dict[str, Parameter]:
    return {each.name: each.metadata["parameter"] for each in fields(game)}


def advanced_settings(game: Configurable) -> dict[str, Any]:
    """The advanced parameters that are not at their defaults."""
    return {
        each.name: getattr(game, each.name)
        for each in fields(game)
        if each.metadata["parameter"].advanced and getattr(game, each.name) != each.default
    }


def check_parameters(game: Configurable) -> None:
    """Refuse bad values, and put the others in the one form that a commitment quotes."""
    for each in fields(game):
        wanted, value = each.metadata["parameter"], getattr(game, each.name)
        if wanted.advanced and value is each.default:
            continue
        value = each.default if wanted.advanced and value in (None, "") else value
        if wanted.kind in _BETWEEN:
            value = _numbers(value, wanted, list(game.families))
        if rule := _broken_rule(value, wanted, game):
            raise BadInput(
                "bad_parameter",
                rule,
                name=each.name,
                low=wanted.low,
                high=wanted.high,
                families=", ".join(game.families),
            )
        if wanted.kind == "number":
            value = value + 0.0  # 2 and 2.0 are one setting, and so are 0.0 and -0.0.
        elif wanted.kind == "weights" and len(set(value)) == 1:
            value = (1,) * len(value)
        elif wanted.kind in ("range", "weights"):
            value = tuple(int(number) if number == int(number) else number for number in value)
        object.__setattr__(game, each.name, value)


def _numbers(value: Any, wanted: Parameter, families: list[str]) -> Any:
    """A tuple, if the value can be read as one. Anything else is left to be refused."""
    if isinstance(value, str) and len(value) <= LONGEST_TYPED:
        text = unicodedata.normalize("NFKC", value).lower().replace("。", ".").strip()
        if wanted.percent:
            text = text.replace("%", " ")
        if text[:1] + text[-1:] in ("[]", "()", "【】"):
            text = text[1:-1]
        text = text.strip(" ,;、")
        if wanted.kind == "weights" and text[:1].isalpha():
            words = re.split(r"[\s,;、:=]+", text)
            named = dict(zip(words[::2], words[1::2], strict=False))
            if 2 * len(named) != len(words) or named.keys() - families:
                return value
            words = [named.get(family, "0") for family in families]
        else:
            words = re.split(_BETWEEN[wanted.kind], " ".join(text.split()))
        if not all(re.fullmatch(_NUMBER, word) for word in words):
            return value
        value = tuple(map(float, words))
    if wanted.kind == "range" and type(value) in (int, float):
        value = (value,)
    if wanted.kind == "range" and type(value) is tuple and len(value) == 1:
        return value * 2
    return value


def _all_within(value: Any, low: float, high: float) -> bool:
    return type(value) is tuple and all(
        type(each) in (int, float) and low <= each <= high for each in value
    )


def _broken_rule(value: Any, wanted: Parameter, game: Configurable) -> str | None:
    low, high = wanted.low, wanted.high
    match wanted.kind:
        case "count":
            good = type(value) is int and low <= value <= high
            rule = N_("%(name)s must be a whole number from %(low)s to %(high)s.")
        case "number":
            good = _all_within((value,), low, high)
            rule = N_("%(name)s must be a number from %(low)s to %(high)s.")
        case "switch":
            good = type(value) is bool
            rule = N_("%(name)s must be true or false.")
        case "family":
            good = value is None or (type(value) is str and value in game.families)
            rule = N_("%(name)s must be one of: %(families)s.")
        case "fractions":
            good = value is None or (_all_within(value, 0, 1) and low <= len(value) <= high)
            rule = N_("%(name)s must be %(low)s to %(high)s numbers between 0 and 1.")
        case "range":
            good = _all_within(value, low, high) and len(value) == 2 and value[0] <= value[1]
            rule = N_(
                "%(name)s must be one number, or two with the lower first, within %(low)s-%(high)s."
            )
        case "weights":
            good = _all_within(value, low, high) and len(value) == len(game.families) and any(value)
            rule = N_(
                "%(name)s must be a number from %(low)s to %(high)s for each family, not all 0, "
                "in this order: %(families)s."
            )
    return None if good else rule
