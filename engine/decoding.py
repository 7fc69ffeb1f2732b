"""Bytes to text, for strategies and rosters alike."""


def decode(data: bytes) -> str:
    """UTF-8, GB18030, or what a byte order mark names."""
    from bs4 import UnicodeDammit  # The sandbox's processes import this package, and never decode.

    return UnicodeDammit(data, user_encodings=["utf-8", "gb18030"]).unicode_markup or ""
