"""`nodefarm worker`."""

from pathlib import Path
from typing import Annotated

from typer import Option

from app.terminal import _, described
from engine.text import N_, BadInput

Judges = Annotated[
    int | None, Option(metavar="N", help=_("Batches to play at once (default: one for each core)."))
]
Games = Annotated[
    list[Path] | None,
    Option(
        "--game", metavar="FILE.py", help=_("Also play this game of the teacher's. Repeatable.")
    ),
]


@described(_("Play official runs for a server, through the broker in NODEFARM_BROKER_URL."))
def worker(judges: Judges = None, games: Games = None) -> None:
    from app.settings import load_settings
    from app.workers.broker import make_celery
    from engine.one_file.files import read_game

    settings = load_settings(judges=judges)
    if settings.broker_url is None:
        raise BadInput("no_broker", N_("Set NODEFARM_BROKER_URL to the one that the server has."))
    celery = make_celery(settings.broker_url.get_secret_value())  # Says so if Celery is missing.

    from app.workers.worker import run_worker

    run_worker(celery, settings.judges, [read_game(path) for path in games or ()])
