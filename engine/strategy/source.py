"""From an uploaded file to a strategy's text."""

from charset_normalizer import from_bytes

from engine.text import N_, BadInput

LARGEST_SOURCE = 256 * 1024


def read_source(data: bytes) -> str:
    """The text of a strategy file, with plain newlines. Nothing is compiled here."""
    if len(data) > LARGEST_SOURCE:
        raise BadInput(
            "too_large",
            N_("A strategy file may be at most %(limit)s KiB."),
            limit=LARGEST_SOURCE // 1024,
        )
    decoded = from_bytes(data, cp_isolation=["utf_8", "gb18030", "utf_16"]).best()
    if decoded is None:
        raise BadInput(
            "not_text", N_("This is not a text file. Upload your strategy as a plain .py file.")
        )
    return str(decoded).replace("\r\n", "\n").replace("\r", "\n")
