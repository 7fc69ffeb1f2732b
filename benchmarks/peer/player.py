"""The program that DMOJ judges: a student's file, and the few lines that play it on every map.

It has its own copy of the rules and imports only what Python has already loaded, because DMOJ
starts a fresh Python and pays for each import. The client appends the call of `main`.
"""

import io
import marshal
import os
import sys
from types import SimpleNamespace

TYPE_CHECKING = False  # Importing `typing` for it would slow DMOJ down.
if TYPE_CHECKING:
    from collections.abc import Callable

    Decide = Callable[[SimpleNamespace], str | int]

PRINTS_KEPT = 64 * 2**10
receive = sys.stdin.buffer.readline


def play_farm(decide: "Decide", opening: list[str]) -> None:
    """Only exploring waits for a reply. The other moves travel with the next request."""
    rounds, blocks, fee, first = map(int, opening[:4])
    dist, cost = opening[4], fee / 100
    amounts, yields, memory, unsent = [first], [first / 100], {}, []
    current, best, score = 0, 0, first
    for round_ in range(2, rounds + 1):
        state = SimpleNamespace(
            round=round_,
            rounds=rounds,
            remaining=rounds - round_ + 1,
            blocks=blocks,
            cost=cost,
            dist=dist,
            yields=yields.copy(),
            current_index=current,
            current_yield=yields[current],
            best_index=best,
            best_yield=yields[best],
            score=score / 100,
            memory=memory,
        )
        move = decide(state)
        if move == "best":
            move = current if amounts[current] == amounts[best] else best
        elif move == "explore":
            move = len(amounts)
        elif move == "stay":
            move = current
        unsent.append(b"%d" % move)
        if move == len(amounts):
            os.write(1, b" ".join(unsent) + b"\n")
            unsent.clear()
            amounts.append(int(receive()))
            yields.append(amounts[move] / 100)
            if amounts[move] > amounts[best]:
                best = move
        score += amounts[move] if move == current else amounts[move] - fee
        current = move
    if unsent:
        os.write(1, b" ".join(unsent) + b"\n")


def play_bandit(decide: "Decide", opening: list[str]) -> None:
    """Every pull reveals something."""
    rounds, arms = map(int, opening)
    counts, successes, memory = [0] * arms, [0] * arms, {}
    for round_ in range(1, rounds + 1):
        state = SimpleNamespace(
            round=round_,
            rounds=rounds,
            remaining=rounds - round_ + 1,
            arms=arms,
            counts=counts.copy(),
            successes=successes.copy(),
            memory=memory,
        )
        arm = decide(state)
        os.write(1, b"%d\n" % arm)
        counts[arm] += 1
        successes[arm] += int(receive())


def play_file(decide: "Decide", opening: list[str]) -> None:
    """Any one-file game. For the answers measured, `repr` is JSON but for its quotes."""
    rounds, round_, memory = int(opening[0]), 1, {}
    os.write(1, b"ready\n")
    while (seen := marshal.loads(os.read(0, 4096))) is not None:
        left = rounds - round_ + 1
        state = SimpleNamespace(**seen, round=round_, rounds=rounds, remaining=left, memory=memory)
        os.write(1, f"{decide(state)!r}\n".replace("'", '"').encode())
        round_ += 1
    os.write(1, b"over\n")


def main(game: str, source: str) -> None:
    play = {"farm": play_farm, "bandit": play_bandit}.get(game, play_file)
    code = compile(source, "strategy.py", "exec")
    # Sent at the end: DMOJ reads no standard error during a game, so a full pipe would block.
    prints = io.StringIO()
    pipe, sys.stdout = sys.stdout, prints
    while (line := receive()) != b"end\n":
        luck, *opening = line.decode().split()
        if "random" in code.co_names:
            import random

            random.seed(int(luck))
        names = {"__name__": "strategy"}
        exec(code, names)
        play(names["decide"], opening)
    pipe.write(prints.getvalue()[:PRINTS_KEPT] + "\n")
    pipe.flush()
