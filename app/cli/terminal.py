"""Speaking to the person at the terminal, in their language."""

import sys

from app.i18n import terminal_language, translations
from engine.text import BadInput


def _(message: str) -> str:
    return translations(terminal_language()).gettext(message)


def complain(error: BadInput) -> None:
    print(error.message(_), file=sys.stderr)
