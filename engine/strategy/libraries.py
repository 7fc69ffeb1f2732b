"""What a strategy may import. The sandbox opens no files, so all of it is loaded beforehand."""

import warnings
from importlib import import_module
from importlib.util import find_spec

STANDARD = (
    "__future__", "abc", "array", "base64", "binascii", "bisect", "builtins", "cmath",
    "collections", "contextlib", "copy", "csv", "dataclasses", "datetime", "decimal", "enum",
    "fractions", "functools", "gc", "graphlib", "hashlib", "heapq", "inspect", "io", "itertools",
    "json", "logging", "math", "numbers", "operator", "os", "pathlib", "pickle", "pprint", "queue",
    "random", "re", "secrets", "statistics", "string", "struct", "sys", "textwrap", "time",
    "traceback", "types", "typing", "unicodedata", "warnings", "weakref", "zlib",
)  # fmt: skip
SCIPY = tuple(
    f"scipy.{part}"
    for part in ("stats", "special", "optimize", "integrate", "interpolate", "linalg")
)
ADVERTISED = ("numpy", *SCIPY, *(name for name in STANDARD if not name.startswith("_")))

# What the libraries above import only on first use.
_CODECS = ("ascii", "latin_1", "gbk", "gb18030", "utf_8_sig", "utf_16", "unicode_escape")
_IN_LATER_PYTHONS = tuple(filter(find_spec, ("_ast_unparse", "_colorize", "_suggestions")))
_STANDARD_PARTS = (
    *("collections.abc", "_strptime", *_IN_LATER_PYTHONS),
    *(f"encodings.{name}" for name in _CODECS),
)
_NUMPY_PARTS = (
    "random", "linalg", "fft", "polynomial", "ma", "typing", "rec", "char", "strings", "dtypes",
    "exceptions", "ctypeslib", "lib.stride_tricks", "lib.recfunctions",
    "core", "f2py", "testing",  # For `from numpy import *`.
)  # fmt: skip

TIERS = {
    "standard": (*STANDARD, *_STANDARD_PARTS),
    "numpy": tuple(f"numpy.{part}" for part in _NUMPY_PARTS),
    "scipy": SCIPY,
}
"""Each tier includes those before it, and is named for the package that it adds."""

IMPORTABLE = frozenset((*STANDARD, "numpy", "scipy"))
loaded: set[str] = set()


def tier_for(source: str) -> str:
    """A guess at the least that a source needs. Only speed depends on it."""
    return next((tier for tier in ("scipy", "numpy") if tier in source), "standard")


def preload(tier: str) -> None:
    for name, modules in TIERS.items():
        if name not in loaded:
            with warnings.catch_warnings(action="ignore"):
                for module in modules:
                    import_module(module)
            loaded.add(name)
        if name == tier:
            return
