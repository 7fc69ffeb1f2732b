"""`nodefarm fit`: regenerate the fitted numbers in the predictor or a champion."""

import os
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from app.terminal import _, described
from engine.text import N_, BadInput

LARGEST_SIZE = 10


@described(_("Measure the fitted numbers of predictor or a champion again, in place."))
def fit(
    file: Annotated[
        Path, Argument(exists=True, dir_okay=False, writable=True, help=_("The file to refit."))
    ],
    size: Annotated[
        float, Option(metavar="X", help=_("How many maps to play, as a multiple of the usual."))
    ] = 1.0,
) -> None:
    if not 0 < size <= LARGEST_SIZE:
        raise BadInput(
            "bad_size", N_("--size must be above 0, and at most %(most)s."), most=LARGEST_SIZE
        )

    # The matrices are small, so further threads would only wait on each other.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from app.student.bench.console import progress_bar, say
    from app.student.bench.files import read_entrant, write_file
    from engine.games import make_game
    from engine.games.farm.fitting.refit import refit

    source = read_entrant(str(file), make_game())[1]
    assert source is not None
    try:
        with progress_bar(file.name) as progress:
            fitted = refit(source, size, progress)
    except BadInput:
        raise
    except Exception as error:  # Fitting runs the file's own functions, which may be edited.
        raise BadInput(
            "exception", N_("The strategy raised %(error)s"), error=repr(error)
        ) from None
    write_file(file, fitted.encode())
    say(_("Wrote new fitted numbers into %(path)s.") % {"path": file})
