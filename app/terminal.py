"""Speaking to the person at the terminal, in their language."""

import sys
from collections.abc import Callable
from typing import TypeVar

from app.i18n import terminal_language, translations
from engine.text import BadInput

Command = TypeVar("Command", bound=Callable[..., None])


def _(message: str) -> str:
    return translations(terminal_language()).gettext(message)


def complain(error: BadInput) -> None:
    print(error.message(_), file=sys.stderr)


def described(text: str) -> Callable[[Command], Command]:
    """Typer shows a command's docstring, and a docstring cannot be translated."""

    def describe(command: Command) -> Command:
        command.__doc__ = text
        return command

    return describe
