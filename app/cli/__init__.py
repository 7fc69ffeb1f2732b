"""The `nodefarm` command. Each command imports what it needs when it runs, to start quickly."""

import sys

import typer

from app.cli.terminal import complain
from engine.text import BadInput

cli = typer.Typer(
    help="Node Farm: a classroom contest server, and a bench for its strategies.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    try:
        cli()
    except BadInput as error:
        complain(error)
        sys.exit(2)
