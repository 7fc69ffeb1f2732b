"""`nodefarm serve`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from app.terminal import _, described

Data = Annotated[
    Path | None, Option(metavar="DIR", help=_("The class's data folder (default: nodefarm-data)."))
]
Host = Annotated[
    str | None, Option(metavar="H", help=_("0.0.0.0 lets other machines in (default: 127.0.0.1)."))
]
Port = Annotated[int | None, Option(metavar="N", help=_("0 takes any free port (default: 8000)."))]


@described(_("Serve a class, and judge its uploads."))
def serve(data: Data = None, host: Host = None, port: Port = None) -> None:
    from app.cli.serving import run_server
    from app.settings import load_settings

    run_server(load_settings(data=data, host=host, port=port))
