import io
import json
import zipfile
from types import SimpleNamespace

import pytest

from engine.strategy.source import LARGEST_SOURCE, read_source
from engine.text import BadInput

CODE = 'def decide(state):\n    return "best"\n'


def zipped(name):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr(name, CODE)
    return data.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "text",
    [CODE, f"# 先探后守\n{CODE}", "# 态称模好\n", "# 限\n", f"# coding: gbk\n# 我的策略\n{CODE}"],
)
def test_any_way_of_saving_gives_the_same_text(text, newline, encoding):
    assert read_source(text.replace("\n", newline).encode(encoding)) == text


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf \r\n", "empty"),
        (json.dumps({"cells": ["x" * LARGEST_SOURCE]}, indent=1).encode(), "notebook"),
        (zipped("[Content_Types].xml"), "Word"),
        (b"%PDF-1.7", "PDF"),
        (zipped("strategy.py"), "ZIP"),
        (b"\x89PNG\r\n", "picture"),
        (b"\x7fELF\0\0\0\0", "not text"),
        (b"(" * 2**20, "256 KiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_other_files_are_named_for_what_they_are(data, words):
    with pytest.raises(BadInput, match=words):
        read_source(data)


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        (f"# café\n{CODE}", "cp1252"),
        (f"# coding: latin-1\n# 策略\n{CODE}", "utf-8"),
        (f"PAGE = '<meta charset=\"big5\">策略'\n{CODE}", "gbk"),
        ('<?xml version="1.0" encoding="koi8-r"?> é\n', "cp1252"),
        ("# \x81\n", "latin-1"),
    ],
)
def test_neither_a_declaration_nor_an_installed_detector_is_asked(text, encoding, monkeypatch):
    monkeypatch.setattr("bs4.dammit.chardet_module", SimpleNamespace(detect=pytest.fail))
    assert read_source(text.encode(encoding)) == text


@pytest.mark.parametrize("encoding", ["gb18030", "utf-16-be", "utf-32-le"])
def test_a_byte_order_mark_is_not_part_of_the_text(encoding):
    assert read_source(f"\ufeff{CODE}".encode(encoding)) == CODE


@pytest.mark.parametrize("indent", ["\xa0 \xa0 ", "\u3000\u3000", "\u200b    "])
def test_pasted_spaces_become_plain_ones_except_in_strings_and_comments(indent):
    kept = (
        "# it's\xa0so\nA = '#\xa0\\'\xa0'\nB = \"\"\"\"\n\xa0\"\"\"\nC = '''\\\n\u3000'\u200b'''\n"
    )
    assert read_source((kept + CODE.replace("    ", indent)).encode()) == kept + CODE
