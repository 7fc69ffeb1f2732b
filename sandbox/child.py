"""Inside the sandbox: plays the games that the referee deals. Nothing here is trusted."""

import os
import signal
from array import array
from collections.abc import Sequence
from functools import partial
from os import read, write  # Bound now, since a strategy may change `os`.
from typing import NoReturn

from engine.game import Play
from engine.games import make_game
from engine.strategy.mistakes import OutOfTime
from engine.strategy.process import capture_prints
from engine.strategy.runner import Strategy
from sandbox import wire
from sandbox.side_by_side import Sharing, play_side_by_side
from sandbox.wire import FROM_REFEREE, OUTCOME, TO_REFEREE, WORD

_read = partial(read, FROM_REFEREE)
_receive = partial(wire.read_message, _read)


class Player:
    """Plays on by itself until a move reveals something, and only then reports its moves."""

    def __init__(self) -> None:
        self.moves: list[int] = []
        self.sent = 0

    def play_block(self) -> None:
        source, name, parameters, seconds, output_bytes = _receive()

        def out_of_time(*_: object) -> NoReturn:
            raise OutOfTime(seconds)

        signal.signal(signal.SIGXCPU, out_of_time)
        capture_prints(_print, output_bytes)
        game = make_game(name, parameters)
        strategy = Strategy(source, self.ask_for, Sharing.on_import)
        while True:
            match _receive():
                case {"briefings": briefings}:
                    play_side_by_side(strategy, game, briefings, _exchange)
                    write(TO_REFEREE, WORD.pack(wire.FINISHED))
                case briefing, luck, recorded:
                    if self.moves:
                        Sharing.notice()  # The maps are being played in order, so stop watching.
                    play = game.start(briefing, self.reveal)
                    self.moves, self.sent = play.moves, 0
                    if recorded:
                        _retrace(play, recorded)
                    if failure := strategy.play(game, play, luck):
                        self.give_up(wire.FAILED, vars(failure))
                    self.report(
                        WORD.pack(wire.FINISHED if Sharing.noticed else wire.FINISHED_APART)
                    )

    def reveal(self, place: int, visits: int) -> int:
        moves, sent = self.moves, self.sent
        self.sent = len(moves)
        if self.sent == sent + 1:
            write(TO_REFEREE, WORD.pack(moves[sent]))
        else:
            _write_all(TO_REFEREE, array("H", moves[sent:]).tobytes())
        outcome: int = OUTCOME.unpack(read(FROM_REFEREE, 8))[0]
        return outcome

    def ask_for(self, tier: str) -> None:
        self.give_up(wire.NEEDS, tier)

    def give_up(self, mark: int, report: object) -> NoReturn:
        self.report(WORD.pack(mark) + wire.message(report))
        os._exit(0)

    def report(self, ending: bytes) -> None:
        _write_all(TO_REFEREE, array("H", self.moves[self.sent :]).tobytes() + ending)


def _retrace(play: Play, recorded: list[int]) -> None:
    """Moves that an earlier child made on this map stand, whatever `decide` says this time."""
    moves, read_answer = play.moves, play.read

    def read_recorded(answer: object) -> int:
        return recorded[len(moves)] if len(moves) < len(recorded) else read_answer(answer)

    play.read = read_recorded  # type: ignore[method-assign]


def _exchange(moves: "array[int]", outcomes: int) -> Sequence[int]:
    _write_all(TO_REFEREE, moves.tobytes())
    return wire.read_outcomes(_read, outcomes)


def _print(data: bytes) -> None:
    Sharing.notice()
    _write_all(wire.PRINTS, data)


class _Rehearsal(Play):
    def state(self) -> object:
        return None

    def read(self, answer: object) -> int:
        return 0

    def step(self, move: int) -> None:
        pass

    def total(self, map_: object) -> int:
        return 0


def rehearse() -> None:
    """For the warm parent: fill the caches that every child would otherwise fill for itself."""
    for _ in range(20):
        Strategy("def decide(state): pass").play(make_game(), _Rehearsal(), 0)


def _write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[write(descriptor, data) :]
