"""From an uploaded file to a strategy's text."""

import re

from engine.decoding import decode
from engine.text import N_, BadInput

LARGEST_SOURCE = 256 * 1024

_NOT_SOURCE = {
    rb'(\xef\xbb\xbf)?\s*\{\s*"(cells|metadata|nbformat)"\s*:': N_(
        "This is a Jupyter notebook. Copy the code of decide into a plain .py file, or export "
        "the notebook as a Python script, and upload that."
    ),
    rb"(?s)PK\x03\x04.{,1000}(\[Content_Types\]|docProps/|_rels/|word/)|\xd0\xcf\x11\xe0|\{\\rtf"
    rb"|%PDF-": N_(
        "This is a Word, PDF or other document. Paste the code into a code editor, save it as a "
        "plain .py file, and upload that."
    ),
    rb"PK\x03\x04|PK\x05\x06|Rar!\x1a|7z\xbc\xaf|\x1f\x8b": N_(
        "This is an archive, such as a ZIP file. Unpack it, and upload the one .py file that "
        "defines decide."
    ),
    rb"\x89PNG|\xff\xd8\xff": N_("This is a picture. Upload the code itself, as a plain .py file."),
}


def read_source(data: bytes) -> str:
    """The text of a strategy file, with plain newlines. Nothing is compiled here."""
    for signature, message in _NOT_SOURCE.items():
        if re.match(signature, data):
            raise BadInput("not_text", message)
    if len(data) > LARGEST_SOURCE:
        raise BadInput(
            "too_large",
            N_("A strategy file may be at most %(limit)s KiB."),
            limit=LARGEST_SOURCE // 1024,
        )
    text = decode(data).removeprefix("\ufeff")  # GB18030 has a mark too.
    if "\0" in text:
        raise BadInput(
            "not_text",
            N_("This is not text in UTF-8, GBK or UTF-16. Save it as a plain .py file in UTF-8."),
        )
    if not text.strip():
        raise BadInput(
            "empty_file",
            N_("The file is empty. Write def decide(state): in it, save it, and upload it again."),
        )
    return text.replace("\r\n", "\n").replace("\r", "\n")
