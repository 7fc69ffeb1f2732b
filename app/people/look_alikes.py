"""Which names look the same, by Unicode's table of confusable characters (UTS 39).

A new name poses as a taken one if their skeletons are equal, or if its plain key is the other's
key. One comparison could not do both: `I` looks like `l`, but `Ian` does not look like `Lan`.
"""

import re
from functools import cache
from string import ascii_letters
from unicodedata import normalize

_INVISIBLE = re.compile(r"[\u200c-\u200f\ufe0e\ufe0f\U000e0020-\U000e007f]")
_TOLD_APART = "士土鹃鹂"
"""The table's only pairs of everyday Chinese characters, which no reader takes for each other."""


def skeleton(name: str) -> str:
    """The same for names that look the same. It is stored, so a change needs a migration."""
    return normalize("NFD", _bare(name).translate(_prototypes()))


def plain_key(name: str) -> str:
    """The key of the name that this one imitates with digits, or with another script's letters."""
    parts = (each if each in ascii_letters else skeleton(each) for each in _bare(name))
    return normalize("NFKC", "".join(parts).lower())


def _bare(name: str) -> str:
    return normalize("NFD", _INVISIBLE.sub("", name))


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways. A group's prototype is paired with all the rest."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    pairs = {
        _INVISIBLE.sub("", text): [_INVISIBLE.sub("", each["c"]) for each in others]
        for text, others in confusables_data.items()
    }

    def rank(text: str) -> tuple[int, int, bool, str]:
        return len(pairs[text]), len(text), text.isascii(), text

    return {
        ord(text): max(text, *others, key=rank)
        for text, others in pairs.items()
        if len(text) == 1 and text not in _TOLD_APART
    }
