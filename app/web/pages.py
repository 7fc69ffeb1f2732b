"""Rendering templates, in the reader's language."""

from collections.abc import Mapping
from functools import cache, partial
from typing import Any
from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from app.clock import in_zone
from app.contests.contest import title_of
from app.i18n import LANGUAGES, translations
from app.paths import resource
from app.web.language import LANGUAGE_COOKIE, language_of
from app.web.viewer import classroom_of, set_cookie, viewer_of


def percent(share: float | None, digits: int = 1) -> str:
    return "–" if share is None else f"{share:.{digits}%}"


def site_url(request: Request) -> str:
    """The server's address as this reader reached it, without a final slash."""
    return f"{request.url.scheme}://{request.url.netloc}{request.scope['root_path']}"


@cache
def templates(language: str) -> Environment:
    environment = Environment(
        loader=FileSystemLoader(resource("templates")),
        extensions=["jinja2.ext.i18n"],
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    environment.policies["ext.i18n.trimmed"] = True
    environment.install_gettext_translations(translations(language), newstyle=True)  # type: ignore[attr-defined]
    translate = translations(language).gettext
    environment.globals.update(language=language, languages=LANGUAGES)
    environment.filters.update(
        percent=percent,
        in_zone=in_zone,
        translated=translate,
        explained=lambda refusal: refusal.message(translate),
        contest_title=partial(title_of, translate=translate),
    )
    return environment


def render_fragment(request: Request, template: str, context: Mapping[str, Any]) -> str:
    """HTML that knows nothing of the viewer, so that everyone can share it."""
    environment = templates(language_of(request))
    return environment.get_template(template).render(context, root=request.scope["root_path"])


def render(
    request: Request, template: str, context: Mapping[str, Any] | None = None, status: int = 200
) -> HTMLResponse:
    """A whole page. Its links start with `root`, which is the path that a proxy serves us under."""
    query = dict(request.query_params)
    shared = {
        "viewer": viewer_of(request),
        "class_tag": classroom_of(request).tag,
        "path": request.scope["path"].removeprefix(request.scope["root_path"]),
        "language_links": {code: "?" + urlencode(query | {"lang": code}) for code in LANGUAGES},
    }
    response = HTMLResponse(
        render_fragment(request, template, {**shared, **(context or {})}), status
    )
    if query.get("lang") in LANGUAGES:
        set_cookie(request, response, LANGUAGE_COOKIE, query["lang"])
    return response
