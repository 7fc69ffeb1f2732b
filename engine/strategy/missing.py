"""Stand-ins for modules that cannot be imported, so that only a game that uses one fails.

A file often imports plotting or tests for its main block. A stand-in holds nothing but a name.
"""

import ast
import sys
from collections.abc import Callable
from contextvars import ContextVar
from functools import lru_cache
from types import ModuleType
from typing import Any, NoReturn

from engine.strategy.libraries import Unavailable
from engine.strategy.surroundings import SWALLOWED

LOADING = ContextVar("loading", default=False)
"""Whether the file's top level is running, as opposed to its game."""

# Setting these up, as in `plt.rcParams[…] = …`, changes none of the file's own values. A call of
# any other module might, so skipping it could make the strategy play otherwise in silence.
_SKIPPED_WHILE_LOADING = (
    "argparse", "doctest", "hypothesis", "matplotlib", "mpl_toolkits", "plotly", "pylab", "pytest",
    "seaborn", "unittest",
)  # fmt: skip
# These libraries compute, so only the parts that set them up are skipped.
_SKIPPED_PARTS = {
    "pandas": ("set_option", "display", "mode"),
    "torch": ("device", "inference_mode", "manual_seed", "no_grad", "set_num_threads"),
}
_ARITHMETIC = ("add", "sub", "mul", "matmul", "truediv", "floordiv", "mod", "pow", "and", "xor")
_USES = (
    "bool", "int", "float", "index", "round", "abs", "neg", "pos", "invert", "lt", "le", "gt", "ge",
    "len", "iter", "next", "contains", "str", "format", "fspath", "enter", "exit", "instancecheck",
    "subclasscheck", "reduce_ex", *_ARITHMETIC, *(f"r{each}" for each in _ARITHMETIC),
)  # fmt: skip


class Missing:
    """A module that is not there, or anything taken from it."""

    __slots__ = ("_module", "_part")
    _module: str
    _part: str

    def __init__(self, module: str, part: str = "") -> None:
        object.__setattr__(self, "_module", module)
        object.__setattr__(self, "_part", part)

    def _refuse(self, *_: object, **__: object) -> NoReturn:
        error = Unavailable(self._module)
        SWALLOWED.get([]).append(error)  # An `except` around the use was not meant for this.
        raise error

    def _name_a_part(self, *_: object) -> "Missing":
        return self if LOADING.get() else self._refuse()

    def _set_up(self, /, *_: object, **__: object) -> Any:
        library = self._module.partition(".")[0]
        parts = _SKIPPED_PARTS.get(library, ())
        is_skipped = library in _SKIPPED_WHILE_LOADING or self._part in parts
        return self if is_skipped and LOADING.get() else self._refuse()

    __getitem__ = __or__ = __ror__ = _name_a_part
    __call__ = __setattr__ = __setitem__ = _set_up

    def __getattr__(self, name: str) -> "Missing":
        if name.startswith("__") and name != "__version__":  # Libraries probe for these.
            raise AttributeError(name)
        return Missing(self._module, name) if LOADING.get() else self._refuse()

    def __mro_entries__(self, _: object) -> tuple[type]:
        """A class may be derived from it, as a test case is, but can have no instances."""
        members = {"__new__": self._refuse, "__init_subclass__": lambda *_, **__: None}
        return (type("Missing", (), members),)


def _only_in_annotations(method: Callable[..., object]) -> Callable[..., object]:
    def guarded(self: Missing, *others: object) -> object:
        is_annotation = sys._getframe(1).f_globals.get("__name__") in ("typing", "inspect")
        return method(self, *others) if is_annotation else self._refuse()

    return guarded


for _use in _USES:
    setattr(Missing, f"__{_use}__", Missing._refuse)
for _use in ("__eq__", "__ne__", "__hash__", "__repr__"):
    setattr(Missing, _use, _only_in_annotations(getattr(object, _use)))


def with_missing_parts(package: ModuleType) -> ModuleType:
    """For `from scipy import signal, stats`, where only one of the two is there."""

    def look_up(name: str) -> Any:
        try:
            return getattr(package, name)
        except Unavailable as error:
            return Missing(str(error.name))

    partial = ModuleType(package.__name__)
    vars(partial)["__getattr__"] = look_up
    return partial


@lru_cache(maxsize=1)
def unguarded_imports(source: str) -> frozenset[int]:
    """The lines of the imports whose failure the file could not catch.

    Any other must fail at once, for `except ImportError` to keep its meaning.
    """
    lines, statements = set(), ast.parse(source).body
    while statements:
        match statement := statements.pop():
            case ast.Import() | ast.ImportFrom():
                lines.add(statement.lineno)
            case ast.If():
                statements += statement.body + statement.orelse
            case ast.Try():
                statements += statement.orelse + statement.finalbody
                statements += [each for handler in statement.handlers for each in handler.body]
    return frozenset(lines)
