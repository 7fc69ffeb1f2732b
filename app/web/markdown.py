"""Markdown that the teacher writes, as HTML."""

from functools import lru_cache

from markdown_it import MarkdownIt
from markupsafe import Markup

# Raw HTML stays text. Line breaks are kept, as people expect of what they type in a form.
_PARSER = MarkdownIt("js-default", {"breaks": True})


@lru_cache(maxsize=256)
def render_markdown(text: str) -> Markup:
    return Markup(_PARSER.render(text))
