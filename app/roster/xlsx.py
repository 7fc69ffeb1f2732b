"""Where things are inside an XLSX file: each sheet's part, and each row's and cell's bytes."""

import posixpath
import re
from dataclasses import dataclass, field
from xml.parsers import expat
from zipfile import ZipFile

WORKBOOK = "xl/workbook.xml"
MOST_ELEMENTS = 600_000

_STYLES = "xl/styles.xml"
_REFERENCE = re.compile(r"\$?([A-Za-z]{1,3})")
_TAG = re.compile(rb"""<(?:[^>"']|"[^"]*"|'[^']*')*>""")


@dataclass(slots=True)
class Element:
    name: str
    """Without its prefix, as are the attributes' names."""
    attributes: dict[str, str]
    start: int
    inside: int
    """Where the opening tag ends."""
    end: int = 0
    children: list["Element"] = field(default_factory=list)

    def named(self, *path: str) -> list["Element"]:
        found = [self]
        for name in path:
            found = [child for each in found for child in each.children if child.name == name]
        return found


def parse(xml: bytes) -> Element:
    """The elements with their places, so that one can be replaced and no other byte is touched."""
    if xml.count(b"<") - xml.count(b"</") > MOST_ELEMENTS:
        raise MemoryError
    parser = expat.ParserCreate()
    open_elements = [Element("", {}, 0, 0)]

    def tag_end() -> int:
        if not (tag := _TAG.match(xml, parser.CurrentByteIndex)):
            raise ValueError("not UTF-8")
        return tag.end()

    def start(name: str, attributes: dict[str, str]) -> None:
        plain = {key.rpartition(":")[2]: value for key, value in attributes.items()}
        element = Element(name.rpartition(":")[2], plain, parser.CurrentByteIndex, tag_end())
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def end(_: str) -> None:
        element = open_elements.pop()
        is_empty = xml.endswith(b"/>", 0, element.inside)
        element.end = element.inside if is_empty else tag_end()

    def refuse(*_: object) -> None:
        raise ValueError("a DTD, whose entities could be of any size")

    parser.StartElementHandler, parser.EndElementHandler = start, end
    parser.StartDoctypeDeclHandler = refuse
    parser.Parse(xml, True)
    return open_elements[0].children[0]


def sheet_parts(archive: ZipFile) -> dict[str, str]:
    """Each sheet's file in the archive, by the sheet's name."""
    links = parse(archive.read("xl/_rels/workbook.xml.rels")).children
    targets = {link.attributes["Id"]: link.attributes["Target"] for link in links}
    sheets = [each.attributes for each in parse(archive.read(WORKBOOK)).named("sheets", "sheet")]
    return {each["name"]: posixpath.join("/xl", targets[each["id"]])[1:] for each in sheets}


def rows_of(sheet: Element) -> dict[int, Element]:
    rows, number = {}, 0
    for row in sheet.named("sheetData", "row"):
        number = int(row.attributes.get("r", number + 1))
        rows[number] = row
    return rows


def cells_of(row: Element) -> dict[int, Element]:
    cells, column = {}, 0
    for cell in row.named("c"):
        letters = _REFERENCE.match(cell.attributes.get("r", ""))
        column = column_number(letters[1]) if letters else column + 1
        cells[column] = cell
    return cells


def column_number(letters: str) -> int:
    return column_number(letters[:-1]) * 26 + ord(letters[-1].upper()) - 64 if letters else 0


def column_letters(column: int) -> str:
    return column_letters((column - 1) // 26) + chr(65 + (column - 1) % 26) if column else ""


def padded_styles(archive: ZipFile) -> dict[str, int]:
    """The styles that show 7 as 007, with their number of digits."""
    xml = archive.read(_STYLES) if _STYLES in archive.namelist() else b""
    if not re.search(rb"""formatCode=["']00""", xml):
        return {}
    styles = parse(xml)
    formats = [each.attributes for each in styles.named("numFmts", "numFmt")]
    digits = {each["numFmtId"]: padding(each.get("formatCode", "")) for each in formats}
    used = (digits.get(xf.attributes.get("numFmtId", "")) for xf in styles.named("cellXfs", "xf"))
    return {str(style): count for style, count in enumerate(used) if count}


def padding(number_format: str) -> int:
    return len(zeros[1]) if (zeros := re.fullmatch("(0{2,30})(_.)?", number_format)) else 0
