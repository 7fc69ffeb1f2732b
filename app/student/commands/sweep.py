"""`nodefarm sweep`: the best value of a constant, checked on maps that did not choose it."""

from typing import Annotated

from typer import Argument

from app.student.commands import options
from app.terminal import _, described
from engine import DEFAULT_GAME


@described(_("Vary a top-level constant of a strategy, and find its best value."))
def sweep(
    strategy: Annotated[str, Argument(help=_("A strategy file, or a house strategy's name."))],
    values: Annotated[str, Argument(help=_("K=10:80:5 (first, last, step), or K=10,20,40."))],
    seeds: options.Seeds = options.BACK_TEST_SEEDS,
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
    from engine.bench_sweep import fresh_seeds, parse_sweep, with_values
    from engine.seeds import parse_seeds
    from sandbox.local import LocalJudge

    chosen = options.chosen_game(game, family, rounds, blocks, hide_family, settings)
    maps = parse_seeds(seeds, options.MOST_SEEDS)
    options.check_output(plot)
    constant, numbers = parse_sweep(values)
    name, source = read_entrant(strategy, chosen)
    labels = [f"{constant} = {number}" for number in numbers]
    variants = list(zip(labels, with_values(source or "", constant, numbers), strict=True))

    with LocalJudge() as judge:
        judge.warm(len(variants))  # They start while this process loads NumPy.
        from app.student.bench.outcome import present
        from app.student.bench.session import Session
        from app.student.bench.sweep import Swept

        session = Session(judge, chosen, as_json)
        trials = session.trials(maps, variants)
        best = max(range(len(trials)), key=lambda at: trials[at].mean_share)
        fresh, unchanged = session.trials(fresh_seeds(maps), [variants[best], (name, source)])
    present(Swept(constant, numbers, trials, best, fresh, unchanged), as_json, plot)
