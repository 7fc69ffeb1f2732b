"""Recognises the usual mistakes in a strategy that compiles, and names the mend."""

import builtins
import inspect
import re
import reprlib
import traceback
from collections.abc import Iterable
from difflib import get_close_matches
from numbers import Integral, Real
from typing import Any

from engine.failure import Failure
from engine.game import Game
from engine.strategy.libraries import ADVERTISED
from engine.strategy.syntax import FILE_NAME

Diagnosis = tuple[str, dict[str, str]]

_MODULE_NICKNAMES = {"np": "import numpy as np", "stats": "from scipy import stats"}


class OutOfTime(BaseException):
    """Raised into a running strategy by whoever keeps its clock, to learn where it is."""


def unusable_decide(names: dict[str, Any], source: str) -> Failure | None:
    """What keeps the file's `decide` from being called with a state, if anything does."""
    if "decide" not in names:
        if nested := re.search(r"(?m)^[ \t]+def decide\b", source):
            return Failure("nested_decide", line=source.count("\n", 0, nested.start()) + 1)
        functions = [
            name
            for name, value in names.items()
            if inspect.isfunction(value) and value.__code__.co_filename == FILE_NAME
        ]
        if name := _nearest("decide", functions) or (len(functions) == 1 and functions[0]):
            line = names[name].__code__.co_firstlineno
            return Failure("misnamed_decide", {"name": name}, line=line)
        return Failure("no_decide")

    decide = names["decide"]
    if not callable(decide):
        return Failure("decide_not_function", {"value": _shown(decide)})
    if not inspect.isfunction(decide):
        return None
    code = decide.__code__
    line = code.co_firstlineno if code.co_filename == FILE_NAME else None
    if code.co_flags & (inspect.CO_COROUTINE | inspect.CO_ASYNC_GENERATOR):
        return Failure("async_decide", line=line)
    if code.co_flags & inspect.CO_GENERATOR:
        return Failure("generator_decide", line=line)
    if code.co_argcount != 1 or code.co_kwonlyargcount:
        signature = inspect.signature(decide, follow_wrapped=False)
        try:
            signature.bind(None)
        except TypeError:
            return Failure("decide_arguments", {"signature": str(signature)}, line=line)
    return None


def illegal_answer(answer: object, game: Game, round_: int | None) -> Failure:
    cause, details = "illegal_move", {"value": _shown(answer)}
    if answer is None:
        cause = "returned_none"
    elif type(answer).__name__ == "bool":  # NumPy's too.
        cause = "returned_bool"
    elif isinstance(answer, Real) and not isinstance(answer, Integral):
        cause = "returned_float"
    elif isinstance(answer, str) and answer not in game.words:
        if word := _nearest(answer.strip(), game.words):
            cause, details["suggestion"] = "misspelt_move", f'"{word}"'
        elif re.fullmatch(r"[0-9]{1,4}", answer):
            cause, details["suggestion"] = "misspelt_move", str(int(answer))
    return Failure(cause, details, round_)


def raised(error: BaseException, game: Game, state: object, round_: int | None) -> Failure:
    """An exception, with a traceback of the student's own lines only."""
    places = [
        traceback.FrameSummary(FILE_NAME, line, frame.f_code.co_name)
        for frame, line in traceback.walk_tb(error.__traceback__)
        if frame.f_code.co_filename == FILE_NAME and line
    ]
    summary = _summary(error)
    cause, details = _diagnose(error, summary, game, state)
    lines = traceback.StackSummary.from_list(places).format()
    text = "".join(["Traceback (most recent call last):\n", *lines, summary])
    return Failure(cause, details, round_, places[-1].lineno if places else None, text)


def _diagnose(error: BaseException, summary: str, game: Game, state: object) -> Diagnosis:
    fields = [name for name in dir(state) if not name.startswith("_")]
    details = {"error": summary, "fields": ", ".join(fields), "example": "round"}
    suggestion = None
    match error:
        case OutOfTime():
            return "timeout", {"seconds": str(error)}
        case MemoryError():
            return "memory", {}
        case RecursionError():
            return "recursion", {}
        case SystemExit():
            return "exit", {}
        case EOFError() if "reading a line" in summary:
            return "input", {}
        case PermissionError() | FileNotFoundError():
            return "system", {}
        case ModuleNotFoundError() if _passed_through("numpy.lib._datasource", error):
            return "system", {}  # NumPy looks for a missing file on the web.
        case ModuleNotFoundError() if _passed_through("multiprocessing.context", error):
            return "system", {}  # SciPy's `workers` are other processes.
        case ModuleNotFoundError(name=str(name)):
            return "import", {"name": name, "available": ", ".join(ADVERTISED)}
        case TypeError() if re.search(
            rf"'{type(state).__name__}' (object )?(is not (subscript|iter)able|does not support)",
            summary,
        ):
            return "state_as_dict", details
        case AttributeError(name=str(name), obj=owner) if type(owner) is type(state):
            if name in ("get", "keys", "items", "values"):
                return "state_as_dict", details
            if not (nearest := _nearest(name, fields, cutoff=0.75)):
                return "state_field", details | {"name": name}
            suggestion = f"state.{nearest}"
        case AttributeError(name=str(name), obj=owner) if owner is not None:
            suggestion = _nearest(name, dir(owner), cutoff=0.75)
        case NameError(name=str(name)):
            suggestion = _meant_name(name, error, game, fields)
    return (
        ("misspelt", details | {"suggestion": suggestion}) if suggestion else ("exception", details)
    )


def _passed_through(module: str, error: BaseException) -> bool:
    frames = traceback.walk_tb(error.__traceback__)
    return any(frame.f_globals.get("__name__") == module for frame, _ in frames)


def _meant_name(name: str, error: NameError, game: Game, fields: list[str]) -> str | None:
    if name in game.words:
        return f'"{name}"'
    if name in fields:
        return f"state.{name}"
    if name in ADVERTISED or name in _MODULE_NICKNAMES:
        return _MODULE_NICKNAMES.get(name, f"import {name}")
    *_, (frame, _line) = traceback.walk_tb(error.__traceback__)
    return _nearest(name, [*frame.f_locals, *frame.f_globals, *vars(builtins)], cutoff=0.75)


def _nearest(word: str, known: Iterable[str], cutoff: float = 0.6) -> str | None:
    by_lower = {each.lower(): each for each in known if each != word and each[:1] != "_"}
    found = get_close_matches(word[:100].lower(), by_lower, 1, cutoff)
    return by_lower[found[0]] if found else None


def _summary(error: BaseException) -> str:
    name = "ModuleNotFoundError" if isinstance(error, ModuleNotFoundError) else type(error).__name__
    try:
        text = "" if isinstance(error, OutOfTime) else str(error)
    except Exception:
        text = ""
    return f"{name}: {text}" if text else name


def _shown(value: object) -> str:
    try:
        return re.sub(r" at 0x[0-9a-fA-F]+", "", _BRIEF.repr(value))
    except Exception:
        return type(value).__name__


_BRIEF = reprlib.Repr()
_BRIEF.maxother = _BRIEF.maxstring = 80
