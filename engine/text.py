"""Messages that are written here in English and translated where they are shown."""

from collections.abc import Callable

Translate = Callable[[str], str]


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message


class BadInput(ValueError):
    """Something a person gave us cannot be used. `code` is stable; the message names the cause."""

    def __init__(self, code: str, template: str, /, **values: object) -> None:
        super().__init__(code, template)
        self.code = code
        self.template = template
        self.values = values

    def message(self, translate: Translate = N_) -> str:
        return translate(self.template) % self.values

    def __str__(self) -> str:
        return self.message()
