"""A game's file at the terminal: playing it, and `nodefarm game check`."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import cast

from app.terminal import _
from engine.game import Game
from engine.games import GAMES, make_game
from engine.house import house_names, house_source
from engine.one_file.examine import examine_answers, examine_game, examine_luck
from engine.one_file.fault import game_fault
from engine.one_file.files import GameText, read_game
from engine.one_file.game import DIFFERS, FileGame
from engine.parameters import parameters_of
from engine.results import Result
from engine.seeds import PUBLIC_SEEDS
from engine.text import N_, BadInput
from engine.work import Limits, Work
from sandbox.host import AT_HOME
from sandbox.local import LocalJudge

SEEDS_AT_THE_ENDS = PUBLIC_SEEDS[:2]


def load_file(path: Path) -> GameText:
    """From now on, `make_game` knows it by its name."""
    text = read_game(path)
    AT_HOME.add(text.name, text.source, text.description)
    return text


def check_name(text: GameText) -> None:
    if (name := text.name.partition("@")[0]) in GAMES:
        raise BadInput(
            "game_name_taken",
            N_("A game is named as its file, and %(name)s is a built-in game. Rename the file."),
            name=name,
        )


def check_game(text: GameText) -> dict[str, list[float]]:
    """Raises GameFault. Returns each house strategy's shares on the public maps."""
    game = cast(FileGame, make_game(text.name))
    with LocalJudge(cores=1) as judge:
        for seed in SEEDS_AT_THE_ENDS:  # First, since luck from elsewhere spoils all that follows.
            AT_HOME(game.name, partial(examine_game, game, seed, ()))
        played = {name: _checked(judge, game, name, PUBLIC_SEEDS) for name in house_names(game)}
        first_games = [results[0].moves for results in played.values()]
        AT_HOME(game.name, partial(examine_luck, game, PUBLIC_SEEDS, first_games))
        shares = {name: [each.share for each in results] for name, results in played.items()}
        if sum(shares[game.baseline]) <= 0:
            template = N_(
                "The baseline's mean share must be above 0, since a failed game counts as 0. "
                "Choose a better baseline, or start game.score higher."
            )
            raise game_fault(game.name, game.description.lines["BASELINE"], template)
        for variant in _ends(game):
            try:
                for name in house_names(game):
                    _checked(judge, variant, name, SEEDS_AT_THE_ENDS)
            except BadInput as fault:
                values = variant.parameters.items() - game.parameters.items()
                raise BadInput(
                    fault.code,
                    N_("With %(setting)s: %(problem)s"),
                    setting=", ".join(f"{key}={value}" for key, value in values),
                    problem=fault.message(_),
                ) from None
    return shares


def _ends(game: Game) -> Iterator[FileGame]:
    """A teacher may choose any value that the file allows."""
    for key, wanted in parameters_of(game).items():
        values = {"family": game.families, "switch": (False, True)}
        for value in values.get(wanted.kind, (wanted.low, wanted.high)):
            if value != getattr(game, key):
                yield cast(FileGame, make_game(game.name, {key: value}))


def _checked(
    judge: LocalJudge, game: FileGame, name: str, seeds: tuple[str, ...]
) -> tuple[Result, ...]:
    (played,) = judge.play([Work(house_source(game, name), game, seeds, Limits())])
    for result in played.results:
        if failure := result.failure:
            raise game_fault(
                game.name,
                game.description.lines[f"strategy {name}"] + (failure.line or 1) - 1,
                N_("The strategy %(name)s fails on seed %(seed)s. %(failure)s"),
                name=name,
                seed=result.seed,
                failure=failure.message(game, _),
            )
        AT_HOME(game.name, partial(examine_game, game, result.seed, result.moves))
    first = played.results[0]
    # In the judge, games take turns, which a note left on a module would not survive.
    if game.total(game.make_map(first.seed), first.moves) != first.total:
        raise game_fault(game.name, game.description.lines["play"], DIFFERS)
    if seeds is PUBLIC_SEEDS:
        for at in sorted({0, len(first.moves) // 2, len(first.moves) - 1}):
            AT_HOME(game.name, partial(examine_answers, game, first.seed, first.moves, at))
    return played.results
