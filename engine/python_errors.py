"""Python's own words for a beginner's usual errors, so that they can be translated."""

import re
from functools import cache

from engine.text import N_, Translate

_WORDINGS = (
    N_("invalid syntax"),
    N_("invalid syntax. Perhaps you forgot a comma?"),
    N_("invalid syntax. Maybe you meant '==' or ':=' instead of '='?"),
    N_("expected ':'"),
    N_("expected '('"),
    N_("expected 'else' after 'if' expression"),
    N_("expected 'except' or 'finally' block"),
    N_("':' expected after dictionary key"),
    N_("%(bracket)s was never closed"),
    N_("unmatched %(bracket)s"),
    N_(
        "closing parenthesis %(closing)s does not match opening parenthesis %(opening)s on line "
        "%(line)s"
    ),
    N_("closing parenthesis %(closing)s does not match opening parenthesis %(opening)s"),
    N_("unterminated string literal (detected at line %(line)s)"),
    N_("unterminated triple-quoted string literal (detected at line %(line)s)"),
    N_("unexpected character after line continuation character"),
    N_("invalid decimal literal"),
    N_("cannot assign to %(what)s here. Maybe you meant '==' instead of '='?"),
    N_("Missing parentheses in call to 'print'. Did you mean print(...)?"),
    N_("%(word)s outside function"),
    N_("%(word)s outside loop"),
    N_("'continue' not properly in loop"),
    N_("positional argument follows keyword argument"),
    N_("name %(name)s is used prior to global declaration"),
    N_("name %(name)s is assigned to before global declaration"),
    N_("unexpected indent"),
    N_("unexpected unindent"),
    N_("unindent does not match any outer indentation level"),
    N_("expected an indented block after function definition on line %(line)s"),
    N_("expected an indented block after class definition on line %(line)s"),
    N_("expected an indented block after %(word)s statement on line %(line)s"),
    N_("name %(name)s is not defined"),
    N_("cannot access local variable %(name)s where it is not associated with a value"),
    N_("%(type)s object has no attribute %(name)s"),
    N_("module %(module)s has no attribute %(name)s"),
    N_("cannot import name %(name)s from %(module)s"),
    N_("division by zero"),
    N_("float division by zero"),
    N_("integer division or modulo by zero"),
    N_("integer modulo by zero"),
    N_("math domain error"),
    N_("math range error"),
    N_("%(type)s index out of range"),
    N_("index %(index)s is out of bounds for axis %(axis)s with size %(size)s"),
    N_("%(type)s indices must be integers or slices, not %(other)s"),
    N_("pop from empty list"),
    N_("%(value)s is not in list"),
    N_("%(function)s arg is an empty sequence"),
    N_("%(function)s iterable argument is empty"),
    N_("%(function)s requires at least one data point"),
    N_("%(function)s requires at least two data points"),
    N_("%(type)s object is not callable"),
    N_("%(type)s object is not subscriptable"),
    N_("%(type)s object is not iterable"),
    N_("%(type)s object does not support item assignment"),
    N_("%(type)s object cannot be interpreted as an integer"),
    N_("object of type %(type)s has no len()"),
    N_("unsupported operand type(s) for %(operator)s: %(left)s and %(right)s"),
    N_("%(operator)s not supported between instances of %(left)s and %(right)s"),
    N_("can only concatenate %(type)s (not %(other)s) to %(same)s"),
    N_("unhashable type: %(type)s"),
    N_("%(function)s missing %(count)s required positional argument: %(names)s"),
    N_("%(function)s missing %(count)s required positional arguments: %(names)s"),
    N_("%(function)s takes %(count)s positional argument but %(given)s were given"),
    N_("%(function)s takes %(count)s positional arguments but %(given)s were given"),
    N_("%(function)s takes 0 positional arguments but 1 was given"),
    N_("%(function)s got an unexpected keyword argument %(name)s"),
    N_("not enough values to unpack (expected %(count)s, got %(given)s)"),
    N_("too many values to unpack (expected %(count)s)"),
    N_("invalid literal for int() with base 10: %(value)s"),
    N_("could not convert string to float: %(value)s"),
    N_(
        "The truth value of an array with more than one element is ambiguous. Use a.any() or "
        "a.all()"
    ),
)


def translated_error(error: str, translate: Translate) -> str:
    """The exception's name stays, for searching, and so does a wording that is not listed."""
    name = found[0] if (found := re.match(r"\w+Error: ", error)) else ""
    for wording, pattern in _patterns():
        if parts := pattern.fullmatch(error, len(name)):
            return name + translate(wording) % parts.groupdict()
    return error


@cache
def _patterns() -> list[tuple[str, re.Pattern[str]]]:
    def pattern(wording: str) -> re.Pattern[str]:
        return re.compile(re.sub(r"%\\\((\w+)\\\)s", r"(?P<\1>.{1,80}?)", re.escape(wording)))

    return [(wording, pattern(wording)) for wording in _WORDINGS]
