"""Compiles a strategy, or explains to a beginner why Python will not."""

import ast
import re
import sys
import traceback
import unicodedata
from types import CodeType

from engine.failure import Failure
from engine.strategy.libraries import python_version
from engine.strategy.pasted import is_notebook_line, is_prose, line_number

FILE_NAME = "strategy.py"

_LOOKALIKES = dict(zip("“”„‘’。、【】《》—–−×÷", '"""\'\'.,[]<>---*/', strict=True)) | {
    "≤": "<=",
    "≥": ">=",
    "≠": "!=",
}
_OTHER_LANGUAGE = re.compile(
    r"^[ \t]*(?:(?:export |async )*function[ \t]+[\w\[]|(?:const|let|var) \w+ *=|#include *[<\"]"
    r"|public (?:class|static) |<!DOCTYPE|<html|\w+ *<- *function)",
    re.MULTILINE | re.IGNORECASE,
)
_NEWER_SYNTAX = {
    r"\s*type \w+(\[.*\])? *=": ((3, 12), "type X = …"),
    r"\s*(def|class) \w+\[": ((3, 12), "[T]"),
    r"\s*except [\w.]+(, *[\w.]+)+:": ((3, 14), "except A, B:"),
    r"[^\"'#]*\bt[\"']": ((3, 14), 't"…"'),
}
# An f-string in whose braces its own quotation mark, a backslash or the line's end comes.
_NEWER_F_STRING = re.compile(
    r"""\b(?:r?f|fr)(["'])(?:(?!\1).)*\{(?:(?!\1)[^{}])*(?:(?:\1.*\1|\\).*\}|$)""", re.IGNORECASE
)
_LONGEST_EXAMINED = 300
_LARGEST_BITS = 10**9


def compile_strategy(source: str) -> CodeType | Failure:
    try:
        code = compile(source, FILE_NAME, "exec", dont_inherit=True, optimize=0)
        return _huge_number(source) or code
    except SyntaxError as error:
        return _explain(error, source)
    except (RecursionError, MemoryError):  # The parser reports a full stack as MemoryError.
        return Failure("too_nested")
    except ValueError as error:
        return Failure("syntax", {"error": str(error)})


def _explain(error: SyntaxError, source: str) -> Failure:
    lines = source.split("\n")
    number = min(error.lineno or 1, len(lines))
    # Python would quote whatever file of that name is in the working directory.
    error.text = text = lines[number - 1]
    details = {"error": error.msg, "line": str(number), "column": str(error.offset)}

    if re.search(r"too many (nested|levels|statically)", error.msg):
        return Failure("too_nested", line=number)
    if _OTHER_LANGUAGE.search(source) and not re.search(r"(?m)^def ", source):
        cause = "not_python"
    elif mark := re.match(r"```|>>>", text) or line_number(lines, number):
        cause, details["mark"] = "code_fence", mark[0].strip()
    elif is_notebook_line(text):
        cause = "notebook_line"
    elif is_prose(lines, number):
        cause = "text_around_code"
    elif newer := _from_newer_python(error, text[:_LONGEST_EXAMINED]):
        cause = "newer_syntax" if "syntax" in newer else "newer_f_string"
        details |= newer
    elif character := _bad_character(error, text):
        plain = _LOOKALIKES.get(character) or unicodedata.normalize("NFKC", character)
        details |= {"character": character, "code": f"U+{ord(character):04X}", "plain": plain}
        if not character.isprintable():
            cause = "invisible_character"
        else:
            cause = "wide_character" if plain.isascii() else "stray_character"
    elif isinstance(error, IndentationError):
        indents = "".join(re.findall(r"(?m)^[ \t]+(?=[^\s#])", "\n".join(lines[:number])))
        cause = "tabs" if len(set(indents)) > 1 else "indentation"
    else:
        cause = "syntax"
    return Failure(cause, details, None, number, "".join(traceback.format_exception_only(error)))


def _from_newer_python(error: SyntaxError, line: str) -> dict[str, str] | None:
    if isinstance(error, IndentationError) or "U+" in error.msg:
        return None
    version, details = sys.version_info[:2], {"version": python_version()}
    for pattern, (needed, syntax) in _NEWER_SYNTAX.items():
        if version < needed and re.match(pattern, line):
            return details | {"syntax": syntax, "needed": ".".join(map(str, needed))}
    is_about_strings = re.search("string|invalid syntax", error.msg)
    return (
        details if version < (3, 12) and is_about_strings and _NEWER_F_STRING.search(line) else None
    )


def _bad_character(error: SyntaxError, line: str) -> str | None:
    if named := re.search(r"character.*U\+([0-9A-F]{4,6})", error.msg):
        return chr(int(named[1], 16))
    # Early releases of Python 3.11 blame the number that such a character follows.
    after = line[error.offset or 0 :][:1]
    return after if error.msg == "invalid decimal literal" and not after.isascii() else None


def _huge_number(source: str) -> Failure | None:
    """Catch `INF = 9**9**9` at once, where running it would use up the whole time limit."""
    if not re.search(r"\*\*[ (]*(\d+ *\*\*|[\d_]{9})", source):
        return None
    for statement in ast.parse(source).body:
        if isinstance(statement, ast.Assign | ast.AnnAssign | ast.Expr) and statement.value:
            try:
                _integer(statement.value)
            except OverflowError:
                details = {"value": ast.unparse(statement.value), "line": str(statement.lineno)}
                return Failure("huge_number", details, line=statement.lineno)
    return None


def _integer(node: ast.expr) -> int | None:
    """The value of a tower of powers, if it is modest. Raises OverflowError if it is hopeless."""
    match node:
        case ast.Constant(int(value)):
            return value
        case ast.UnaryOp(operand=operand):
            _integer(operand)
        case ast.BinOp(left, ast.Pow(), right):
            base, exponent = _integer(left), _integer(right)
            if base is not None and exponent is not None:
                bits = (base.bit_length() - 1) * exponent
                if bits > _LARGEST_BITS:
                    raise OverflowError
                return int(base**exponent) if bits < 10**4 else None
    return None
