"""Looks for what would spoil a contest. These run the file, so call them where it can be ended."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

from engine.game import IllegalMove
from engine.one_file.fault import game_fault
from engine.one_file.game import DIFFERS, FileGame
from engine.one_file.relay import OVER, from_json, move_of
from engine.one_file.script import SCALE
from engine.text import N_

WRONG_ANSWERS: list[Any] = [-1, 0, 10**9, 1.0, 0.5, True, "", "0", "what", [], {}, [[]], [None]]


def _played(game: FileGame, seed: str, moves: Sequence[str]) -> list[tuple[Any, int]]:
    """All that happened up to the end or a refusal, each thing with its line."""
    script = game.script(seed)
    events: list[tuple[Any, int]] = [(script.first, script.line())]
    events.append((script.ceiling, script.line("ceiling")))
    outcome: Any = script.first
    for move in moves:
        _check_fields(game, outcome, script.line())
        outcome = script.answer(move)
        events += [(outcome, script.line()), (script.score, script.line("score"))]
        if outcome == OVER and script.score > round(script.ceiling * SCALE) + 1:
            template = N_("On seed %(seed)s, the score %(score)s is above the ceiling, %(most)s.")
            score = script.score / SCALE
            raise script.fault(template, "score", seed=seed, score=score, most=script.ceiling)
        if outcome == OVER or isinstance(outcome, list):
            break
    return events


def _check_fields(game: FileGame, observation: str, line: int) -> None:
    seen = from_json(observation)[0]
    for name in seen if isinstance(seen, dict) else ["seen"]:
        if not name.isidentifier():
            template = N_("A strategy cannot write state.%(name)s. Give that key a Python name.")
            raise game_fault(game.name, line, template, name=name)
        if game.description.state and name not in game.description.state:
            template = N_("The state has the field %(name)s, which STATE does not explain.")
            raise game_fault(game.name, line, template, name=name)


def examine_game(game: FileGame, seed: str, moves: Sequence[str]) -> None:
    """Play a finished game twice. Raises GameFault."""
    for first, second in zip(_played(game, seed, moves), _played(game, seed, moves), strict=False):
        if first != second:
            raise game_fault(game.name, first[1], DIFFERS)


def examine_luck(game: FileGame, seeds: Sequence[str], games: Sequence[Sequence[str]]) -> None:
    """Some game's moves must fare differently on another seed. Raises GameFault."""
    for moves in games:
        first = _played(game, seeds[0], moves)
        if any(_played(game, seed, moves) != first for seed in seeds[1:]):
            return
    template = N_(
        "Every seed gives the same map, so the hidden maps could be learnt by heart. Take all "
        "luck from game.random, and set no seed of your own."
    )
    raise game_fault(game.name, game.description.lines["play"], template)


def examine_answers(game: FileGame, seed: str, moves: Sequence[str], at: int) -> None:
    """Give other answers in one round of a finished game, and play on. Raises GameFault."""
    others = set(game.relay.moves)
    for answer in () if others else _spoilt(from_json(moves[at])[0]):
        with suppress(IllegalMove):
            others.add(move_of(answer))
    for other in sorted(others | {moves[0], moves[-1]}):
        _played(game, seed, [*moves[:at], other, *moves[at + 1 :]])
        _played(game, seed, [*moves[:at], *[other] * (game.rounds - at)])


def _spoilt(answer: Any) -> Iterator[Any]:
    """Wrong answers, and those that are wrong in only one place."""
    yield from WRONG_ANSWERS
    if isinstance(answer, list) and answer:
        yield from (answer[:-1], answer + answer[-1:], answer[:1] * len(answer))
        for at in {0, len(answer) - 1}:
            yield from ([*answer[:at], each, *answer[at + 1 :]] for each in _spoilt(answer[at]))
    elif isinstance(answer, dict):
        for key, value in answer.items():
            yield {other: each for other, each in answer.items() if other != key}
            yield from (answer | {key: each} for each in _spoilt(value))
