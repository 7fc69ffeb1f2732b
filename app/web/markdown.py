"""Markdown that the teacher writes, as HTML."""

from functools import lru_cache
from unicodedata import east_asian_width

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis
from markupsafe import Markup


def _emphasis(state: StateInline, silent: bool) -> bool:
    """CommonMark wants a space after `**注意：**`, and Chinese is written without spaces."""
    start, known = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    before, after = state.src[start - 1 : start] or " ", state.src[state.pos : state.pos + 1] or " "
    if state.src[start] == "*" and {"W", "F"} & {east_asian_width(before), east_asian_width(after)}:
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True


# Raw HTML stays text. Line breaks are kept, as people expect of what they type in a form.
_PARSER = MarkdownIt("js-default", {"breaks": True})
_PARSER.inline.ruler.at("emphasis", _emphasis)


@lru_cache(maxsize=256)
def render_markdown(text: str) -> Markup:
    return Markup(_PARSER.render(text))
