"""The reader's language: their own choice if they made one, or else the browser's."""

import re

from starlette.requests import Request

from app.i18n import LANGUAGES, translations
from engine.text import Translate

LANGUAGE_COOKIE = "nodefarm_language"


def language_of(request: Request) -> str:
    for chosen in (request.query_params.get("lang"), request.cookies.get(LANGUAGE_COOKIE)):
        if chosen in LANGUAGES:
            return chosen
    # Browsers list languages in the order of preference.
    known = re.search(r"\b(zh|en)\b", request.headers.get("accept-language", "").lower())
    return known[1] if known else "en"


def translator(request: Request) -> Translate:
    return translations(language_of(request)).gettext
