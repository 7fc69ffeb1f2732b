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

# Pages, chats and Chinese keyboards put these in code, where Python takes none of them.
_PLAIN_SPACES = str.maketrans(
    {"\xa0": " ", "\u202f": " ", "\u3000": "  ", "\u200b": "", "\ufeff": ""}
)
_COMMENT_OR_STRING = re.compile(
    r"""(\#[^\n]*
    |\"\"\"(?:[^"\\]|\\.|"(?!""))*+"{0,3}|'''(?:[^'\\]|\\.|'(?!''))*+'{0,3}
    |"(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?)""",
    re.VERBOSE | re.DOTALL,
)


def read_source(data: bytes) -> str:
    """The text of a strategy file, with plain newlines and spaces. Nothing is compiled here."""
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
    return _with_plain_spaces(text.replace("\r\n", "\n").replace("\r", "\n"))


def _with_plain_spaces(text: str) -> str:
    """Strings and comments stay as they are, and so does any file that Python can read."""
    if not any(chr(space) in text for space in _PLAIN_SPACES):
        return text
    parts = _COMMENT_OR_STRING.split(text)
    parts[::2] = [code.translate(_PLAIN_SPACES) for code in parts[::2]]
    return "".join(parts)
