"""Recognises lines that were copied along with the code, from a notebook or a chat."""

import keyword
import re
import unicodedata

NOTEBOOK_NAMES = ("get_ipython", "display")
NOTEBOOK_MODULES = ("IPython", "google.colab", "ipywidgets")

_NOTEBOOK_LINE = re.compile(
    r"\s*(%%?[a-zA-Z]|![\w./]|(pip3?|conda) install |(In|Out) ?\[[\d *]*\]:|[\w.]+\?\??$)"
)
_LABELS = ("python", "python3", "py", "copy", "edit", "copyedit", "download", "run", "code")
_BULLET = re.compile(r"^([-*>•]+|\d+[.、)])\s*\**")
_ENGLISH = re.compile(r"([A-Za-z']+)[,!.:*]*( [A-Za-z'`]+[,!.:]?){2}|Copy code$|[A-Z][a-z]+:\**$")
_CHINESE = re.compile(r"[\u4e00-\u9fff](?!\w*\s*[-+*/]?[=(\[.])")


def is_notebook_line(line: str) -> bool:
    return bool(_NOTEBOOK_LINE.match(line))


def line_number(lines: list[str], number: int) -> re.Match[str] | None:
    """The number at the start of a line, if an editor's margin was copied with most lines."""
    numbers = [re.match(r" *\d+(\s|$)", line) for line in lines]
    is_numbered = 2 * sum(map(bool, numbers)) > sum(bool(line.strip()) for line in lines)
    return numbers[number - 1] if is_numbered else None


def is_prose(lines: list[str], number: int) -> bool:
    """Whether a line that Python cannot read is text around the code, not a slip within it."""
    fences = [at for at, line in enumerate(lines, 1) if line.startswith("```")]
    if len(fences) > 1 and sum(at < number for at in fences) % 2 == 0:
        return True
    line = unicodedata.normalize("NFKC", lines[number - 1]).rstrip()
    if line.startswith("---"):
        return True
    line = _BULLET.sub("", line)
    if english := _ENGLISH.match(line):
        first = english[1] or ""
        is_statement = keyword.iskeyword(first.lower()) and (first.islower() or line[-1] == ":")
        return not (is_statement or first == "print" or " import " in line)
    return bool(_CHINESE.match(line))


def is_stray_word(line: str, name: str) -> bool:
    """Such as the label of a chat's code box, which Python takes for a variable."""
    return line.rstrip() == name and (not name.isascii() or name.lower() in _LABELS)
