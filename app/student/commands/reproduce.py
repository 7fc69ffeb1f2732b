"""`nodefarm reproduce`: the experiments of the paper and the lecture, as one HTML file."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.i18n import LANGUAGES, terminal_language
from app.student.commands import options
from app.terminal import _, described
from engine.text import N_, BadInput

LARGEST_SIZE = 10


@described(_("Rerun the experiments of the paper and the lecture, and write a report."))
def reproduce(
    file: Annotated[Path, Argument(help=_("The HTML file to write."))] = Path("report.html"),
    size: Annotated[
        float, Option(metavar="X", help=_("How many maps to play, as a multiple of the usual."))
    ] = 1.0,
    language: Annotated[
        str | None, Option("--lang", metavar="zh|en", help=_("The report's language."))
    ] = None,
) -> None:
    language = language or terminal_language()
    if language not in LANGUAGES:
        raise BadInput("bad_language", N_("--lang must be zh or en."))
    if not 0 < size <= LARGEST_SIZE:
        raise BadInput(
            "bad_size", N_("--size must be above 0, and at most %(most)s."), most=LARGEST_SIZE
        )
    options.check_output(file, (".html", ".htm"))

    from app.student.bench.console import say
    from app.student.bench.files import write_file
    from app.student.bench.report import render, run_experiments
    from sandbox.local import LocalJudge

    with LocalJudge() as judge:
        sections = run_experiments(judge, language, size)
    write_file(file, render(sections, language, size).encode())
    claims = [claim for section in sections for claim in section.claims]
    say(
        _("Wrote %(path)s. Our results agree with %(agreed)s of %(claims)s claims.")
        % {"path": file, "agreed": sum(claim.agrees for claim in claims), "claims": len(claims)}
    )
