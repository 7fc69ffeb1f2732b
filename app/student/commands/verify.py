"""`nodefarm verify`."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from app.terminal import _, described

File = Annotated[Path, Argument(metavar="FILE", help=_("The audit file from the result page."))]
Replay = Annotated[
    bool,
    Option("--replay", help=_("Also play the opened sources again, in the sandbox (Linux).")),
]
Commitment = Annotated[
    str | None,
    Option(metavar="HASH", help=_("The commitment that you noted; any other run then fails.")),
]
GameFile = Annotated[
    Path | None,
    Option("--game", metavar="FILE.py", help=_("The game's file, if the teacher wrote the game.")),
]


@described(_("Check a published result, offline, from its audit file."))
def verify(
    file: File, replay: Replay = False, commitment: Commitment = None, game: GameFile = None
) -> None:
    from app.student.verifying import verify_file

    if not verify_file(file, replay, commitment, game):
        raise Exit(1)
