"""The `nodefarm` command. Each command imports what it needs when it runs, to start quickly."""

import sys

import typer

from app.cli import backup, demo, doctor, game, serve, token, worker
from app.student.commands import compare, fit, new, play, reproduce, submit, sweep, verify
from app.terminal import _, complain
from engine.text import BadInput

cli = typer.Typer(
    help=_("Node Farm: a classroom contest server, and a bench for its strategies."),
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for command in (
    *(serve.serve, demo.demo, token.token, backup.backup, backup.restore, verify.verify),
    *(doctor.doctor, worker.worker),
    *(new.new, play.play, compare.compare, sweep.sweep),
    *(submit.login, submit.submit, submit.logout),
    *(reproduce.reproduce, fit.fit),
):
    cli.command()(command)
cli.add_typer(game.game, name="game")


def main() -> None:
    try:
        sys.exit(cli(standalone_mode=False))
    except BadInput as error:
        complain(error)
        sys.exit(2)
    except typer.TyperException as error:
        print(error.format_message(), file=sys.stderr)  # The one line, without the usage block.
        sys.exit(error.exit_code)
    except typer.Abort:
        sys.exit(1)
