"""The range in which a lab's computation is accurate and affordable."""

from engine.text import N_, BadInput


def check_range(low: float, high: float, **values: float) -> None:
    for name, value in values.items():
        if not low <= value <= high:
            rule = N_("%(name)s must be a number from %(low)s to %(high)s.")
            raise BadInput("bad_parameter", rule, name=name, low=low, high=high)
