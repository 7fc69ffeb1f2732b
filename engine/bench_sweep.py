"""Varying one top-level constant of a strategy file."""

import ast
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from decimal import Decimal

from engine.text import N_, BadInput

MOST_VALUES = 200
_NUMBER = r"[-+]?(?:[0-9]{1,15}(?:\.[0-9]{0,15})?|\.[0-9]{1,15})(?:[eE][-+]?[0-9]{1,2})?"

Value = int | float


def parse_sweep(text: str) -> tuple[str, list[Value]]:
    """Read `K=10:80:5`, which includes its end, `K=10:80` or `K=10,20,40`."""
    # NFKC turns a Chinese keyboard's ＝, ： and ， into the plain ones.
    name, _, values = "".join(unicodedata.normalize("NFKC", text).split()).partition("=")
    is_range = re.fullmatch(rf"{_NUMBER}(?::{_NUMBER}){{1,2}}", values)
    if not name.isidentifier() or not (
        is_range or re.fullmatch(rf"{_NUMBER}(?:,{_NUMBER})*", values)
    ):
        raise BadInput(
            "bad_sweep",
            N_("Write the sweep as K=10:80:5 (first, last, step) or K=10,20,40, not as %(text)s."),
            text=text,
        )
    numbers = [Decimal(word) for word in re.split("[:,]", values)]
    if is_range:
        first, last, step = [*numbers, Decimal(1)][:3]
        if step <= 0 or last < first:
            raise BadInput(
                "bad_sweep", N_("The range %(range)s must rise, by a step above 0."), range=values
            )
        steps = min(int((last - first) / step), MOST_VALUES)
        numbers = [first + step * at for at in range(steps + 1)]
    if len(numbers) > MOST_VALUES:
        raise BadInput("bad_sweep", N_("A sweep has at most %(most)s values."), most=MOST_VALUES)
    whole = "." not in values and all(number == int(number) for number in numbers)
    return name, sorted({int(number) if whole else float(number) for number in numbers})


def with_values(source: str, name: str, values: Sequence[Value]) -> list[str]:
    """The source once for each value of the constant. Every line keeps its number."""
    try:
        with warnings.catch_warnings(action="ignore"):
            constants = [pair for statement in ast.parse(source).body for pair in _set(statement)]
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return [source] * len(values)  # Playing it will say what is wrong, as the server would.
    found = [node for target, node in constants if target == name]
    if not found:
        raise BadInput(
            "unknown_constant",
            N_("The file has no top-level line %(name)s = ... Its constants are: %(known)s."),
            name=name,
            known=", ".join(dict(constants)) or "-",
        )
    if len(found) > 1:
        raise BadInput(
            "repeated_constant",
            N_("%(name)s is set on lines %(lines)s. Set it once to sweep it."),
            name=name,
            lines=", ".join(str(node.lineno) for node in found),
        )
    [node] = found
    assert node.end_lineno is not None
    lines = source.encode().splitlines(keepends=True)  # The columns of a node count bytes.
    before = b"".join([*lines[: node.lineno - 1], lines[node.lineno - 1][: node.col_offset]])
    after = b"".join([lines[node.end_lineno - 1][node.end_col_offset :], *lines[node.end_lineno :]])
    breaks = "\n" * (node.end_lineno - node.lineno)
    texts = [f"({value}{breaks})" if breaks else str(value) for value in values]
    return [before.decode() + text + after.decode() for text in texts]


def _set(statement: ast.stmt) -> Iterator[tuple[str, ast.expr]]:
    """The names that a statement gives a value of their own."""
    match statement:
        case (
            ast.Assign(targets=[ast.Name(id=name)], value=value)
            | ast.AnnAssign(target=ast.Name(id=name), value=ast.expr() as value)
        ):
            yield name, value
        case ast.Assign(targets=[ast.Tuple(elts=names)], value=ast.Tuple(elts=parts)):
            for target, part in zip(names, parts, strict=False):
                if isinstance(target, ast.Name):
                    yield target.id, part


def fresh_seeds(used: Sequence[str]) -> list[str]:
    """As many seeds again, none of them used."""
    taken = set(used)
    candidates = (f"fresh-{number}" for number in range(1, 2 * len(used) + 1))
    return [seed for seed in candidates if seed not in taken][: len(used)]
