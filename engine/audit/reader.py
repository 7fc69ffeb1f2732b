"""Reads an audit file a line at a time, trusting nothing in it."""

import gzip
import zlib
from io import BufferedReader
from typing import TypeVar

from pydantic import ValidationError

from engine.audit.lines import LONGEST_LINE, Line
from engine.text import N_, BadInput

Wanted = TypeVar("Wanted", bound=Line)
_GZIP = b"\x1f\x8b"
_CUT_SHORT = N_("The file is cut short or damaged at line %(line)s. Download it again.")


class AuditReader:
    def __init__(self, file: BufferedReader) -> None:
        # Some browsers unpack what they download.
        self._file = gzip.GzipFile(fileobj=file) if file.peek(2).startswith(_GZIP) else file
        self.number = 0

    def read(self, kind: type[Wanted]) -> Wanted:
        if not (line := self._next_line()):
            raise BadInput("bad_audit", _CUT_SHORT, line=self.number)
        try:
            return kind.model_validate_json(line)
        except ValidationError as error:
            first = error.errors(include_input=False)[0]
            where = ".".join(map(str, first["loc"]))[:80]
            raise self.misfit(f"{where}: {first['msg']}".lstrip(": ")) from None

    def finish(self) -> None:
        if self._next_line():
            raise BadInput(
                "bad_audit",
                N_("The file goes on after its last game, at line %(line)s."),
                line=self.number,
            )

    def misfit(self, problem: str) -> BadInput:
        return BadInput(
            "bad_audit",
            N_("This is not a whole audit file: line %(line)s does not fit (%(problem)s)."),
            line=self.number,
            problem=problem,
        )

    def _next_line(self) -> bytes:
        self.number += 1
        try:
            line = self._file.readline(LONGEST_LINE + 1)
        except (OSError, EOFError, zlib.error):
            raise BadInput("bad_audit", _CUT_SHORT, line=self.number) from None
        if len(line) > LONGEST_LINE:
            raise self.misfit(f"> {LONGEST_LINE // 2**20} MiB")
        return line
