"""Fuzzes what the referee reads from a child."""

import json
import random
from array import array
from collections import Counter

from engine.failure import CAUSES, Failure, checked_failure
from sandbox import wire
from tests.sandbox.judging import FARM

DECISIONS = 20
REPORT = vars(Failure("exception", {"error": "ValueError"}, 5, 3, "Traceback"))
FINISHED = array("H", [*range(DECISIONS), wire.FINISHED]).tobytes()
FAILED = array("H", [1, 2, wire.FAILED]).tobytes() + wire.message(REPORT)


def read_in_pieces(data, draw):
    stream, moves = bytearray(data), []

    def read(most):
        piece = bytes(stream[: min(most, 2 * draw.randint(1, 40))])
        del stream[: len(piece)]
        return piece

    return moves, *wire.read_game(read, moves.append, DECISIONS)


def test_whole_games_are_read_however_they_are_split():
    draw = random.Random(1)
    for _ in range(200):
        assert read_in_pieces(FINISHED, draw) == (list(range(DECISIONS)), wire.FINISHED, None)
        assert read_in_pieces(FAILED, draw) == ([1, 2], wire.FAILED, REPORT)


def test_damaged_games_are_refused_or_within_bounds():
    draw, outcomes = random.Random(2), Counter()
    nested = wire.WORD.pack(wire.FAILED) + wire.LENGTH.pack(4000) + b"[" * 4000
    for _ in range(5000):
        data = bytearray(draw.choice([FINISHED, FAILED, nested]))
        for _ in range(draw.randint(0, 3)):
            at = draw.randrange(min(len(data), 150) + 1)
            data[at : at + draw.choice([0, 1, 2, 999])] = draw.randbytes(draw.randint(0, 2))
        try:
            moves, mark, _ = read_in_pieces(data, draw)
        except (wire.Garbled, EOFError) as error:
            outcomes[type(error)] += 1
        else:
            assert len(moves) == DECISIONS if mark == wire.FINISHED else len(moves) <= DECISIONS
            outcomes[mark] += 1
    assert {wire.Garbled, EOFError, wire.FINISHED, wire.FAILED} <= set(outcomes)


def test_a_forged_report_is_refused_or_can_be_stored_and_shown():
    draw, accepted = random.Random(3), 0
    odd = [None, True, -1, 7, 2**70, 1.5, [], {}, "%(x)s", "\ud800\0\x1b" * 9999, *CAUSES]
    for _ in range(2000):
        report = REPORT | {"details": {"error": draw.choice(odd[:10]), "extra": "x"}}
        report[draw.choice(list(report))] = draw.choice(odd)
        try:
            failure = checked_failure(report)
        except ValueError:
            continue
        accepted += 1
        stored = json.dumps([vars(failure), failure.message(FARM)], ensure_ascii=False).encode()
        assert b"\\u0000" not in stored and len(stored) < wire.LONGEST_REPORT
    assert accepted > 50
