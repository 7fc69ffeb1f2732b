"""`nodefarm demo`."""

from functools import partial
from tempfile import TemporaryDirectory
from typing import Annotated

from typer import Option

from app.cli.serve import Host, Port
from app.terminal import _, described

Entrants = Annotated[
    int, Option(min=1, max=3000, metavar="N", help=_("How many made-up entrants there are."))
]


@described(_("Serve a throwaway class of made-up entrants. It is deleted when you stop it."))
def demo(host: Host = None, port: Port = None, entrants: Entrants = 40) -> None:
    from app.cli.serving import run_server
    from app.demo.classroom import start_demo
    from app.settings import load_settings

    with TemporaryDirectory(prefix="nodefarm-demo-") as folder:
        settings = load_settings(data=folder, host=host, port=port)
        run_server(settings, partial(start_demo, count=entrants))
