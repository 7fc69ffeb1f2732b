"""Bytes to text, for strategies and rosters alike."""

import logging

_ENCODINGS = ["utf-8", "gb18030", "windows-1252", "latin-1"]
"""The first that fits is taken. The last fits any bytes, so the library never goes on to believe a
declaration inside the file, or to ask whichever detector happens to be installed."""

logging.getLogger("bs4.dammit").setLevel(logging.ERROR)  # It takes an empty file for a damaged one.


def decode(data: bytes) -> str:
    """What a byte order mark names, or else UTF-8, GB18030 or Western text. It never fails."""
    from bs4 import UnicodeDammit  # Slow to load, and most commands never decode.

    return UnicodeDammit(data, user_encodings=_ENCODINGS).unicode_markup or ""
