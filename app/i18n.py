"""The two languages. Messages are English in the code, with Chinese in `locale/zh/*.po`."""

import gettext
import locale
import os
from functools import cache
from io import BytesIO
from pathlib import Path

LANGUAGES = {"zh": "中文", "en": "English"}
CATALOGUES = Path(__file__).parent / "locale"


class _Translations(gettext.GNUTranslations):
    language: str

    def gettext(self, message: str) -> str:
        """A one-file game's words bring their own translations."""
        own = getattr(message, "translations", {}).get(self.language)
        return own or super().gettext(message)


@cache
def translations(language: str) -> gettext.NullTranslations:
    """Compiled on first use, so that there is no built file to go stale."""
    if language == "en":
        return gettext.NullTranslations()
    from babel.messages import Catalog, mofile, pofile

    merged = Catalog(language)
    for path in sorted((CATALOGUES / language).glob("*.po")):
        with path.open("rb") as file:
            for message in pofile.read_po(file):
                if message.id:
                    merged[message.id] = message
    compiled = BytesIO()
    mofile.write_mo(compiled, merged)
    compiled.seek(0)
    catalogue = _Translations(compiled)
    catalogue.language = language
    return catalogue


def terminal_language() -> str:
    names = ("NODEFARM_LANG", "LC_ALL", "LC_MESSAGES", "LANG")
    chosen = next(filter(None, map(os.environ.get, names)), locale.getlocale()[0] or "")
    return "zh" if chosen.lower().startswith(("zh", "chinese")) else "en"
