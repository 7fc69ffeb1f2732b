"""`nodefarm new`: a commented starter file."""

from pathlib import Path
from typing import Annotated

from typer import Argument

from app.student.commands.options import GameName, Settings, chosen_game
from app.terminal import _, described


@described(_("Write a commented starter strategy."))
def new(
    file: Annotated[Path, Argument(help=_("The file to create."))] = Path("strategy.py"),
    game: GameName = "farm",
    settings: Settings = None,
) -> None:
    from app.student.bench.console import say
    from app.student.bench.files import write_file
    from engine.games import DEFAULT_GAME
    from engine.house import STARTER, house_source

    source = house_source(chosen_game(game, None, None, None, False, settings), STARTER)
    assert source is not None
    write_file(file, source.encode(), overwrite=False)
    command = f'nodefarm play "{file}"' if " " in str(file) else f"nodefarm play {file}"
    if game != DEFAULT_GAME:
        command += f" --game {game}"
    command += "".join(
        f' --set "{each}"' if " " in each else f" --set {each}" for each in settings or ()
    )
    say(_("Wrote %(path)s. Try it: %(command)s") % {"path": file, "command": command})
