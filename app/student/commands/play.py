"""`nodefarm play`: one strategy, with the server's totals and messages."""

from typing import Annotated

from typer import Argument, Option

from app.student.commands import options
from app.terminal import _, described
from engine import DEFAULT_GAME
from engine.text import N_, BadInput


@described(_("Play a strategy on this machine, as the server would."))
def play(
    strategy: Annotated[str, Argument(help=_("A strategy file, or a house strategy's name."))],
    seeds: Annotated[
        str | None,
        Option(
            "--seeds",
            metavar="SEEDS",
            help=_("The maps to play, such as 1-1000 or 7,42. By default, the 20 public ones."),
        ),
    ] = None,
    trace: Annotated[
        str | None, Option(metavar="SEED", help=_("Show one game round by round."))
    ] = None,
    game: options.GameName = DEFAULT_GAME,
    family: options.Family = None,
    rounds: options.Rounds = None,
    blocks: options.Blocks = None,
    hide_family: options.HideFamily = False,
    settings: options.Settings = None,
    as_json: options.AsJson = False,
    plot: options.Plot = None,
) -> None:
    from app.student.bench.files import read_entrant
    from engine.seeds import BATCH_SIZE, PUBLIC_SEEDS, check_seeds, parse_seeds
    from sandbox.local import LocalJudge

    chosen = options.chosen_game(game, family, rounds, blocks, hide_family, settings)
    if trace is not None and seeds is not None:
        raise BadInput("bad_seeds", N_("--trace names its own seed, so leave out --seeds."))
    maps = PUBLIC_SEEDS if seeds is None else parse_seeds(seeds, options.MOST_SEEDS)
    if trace is not None:
        maps = check_seeds([trace], 1)
    options.check_output(plot)
    entrant = read_entrant(strategy, chosen)

    with LocalJudge() as judge:
        judge.warm(max(1, len(maps) // BATCH_SIZE))  # They start while this process loads NumPy.
        from app.student.bench.outcome import present
        from app.student.bench.play import Played
        from app.student.bench.session import Session
        from app.student.bench.trace import Traced
        from app.student.bench.trace_places import TracedPlaces
        from engine.bench import OFFICIAL
        from engine.places import PlacesGame
        from engine.work import Limits

        as_upload = maps == PUBLIC_SEEDS
        session = Session(judge, chosen, as_json)
        [trial] = session.trials(maps, [entrant], Limits() if as_upload else OFFICIAL)
    traced = TracedPlaces if isinstance(chosen, PlacesGame) else Traced
    present(Played(trial, as_upload) if trace is None else traced(trial), as_json, plot)
