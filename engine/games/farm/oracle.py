"""A player who knows the map's yields as a distribution, but not their order (paper, section 2.3).

The paper fills a table of V(rounds left, best yield). No table is needed: one more look gains less
as the rounds run out and as the best yield rises, so once it does not pay it never will again. The
table therefore explores exactly where the one-step rule of section 4.1 does.
"""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate


def oracle_moves(yields: Sequence[int], fee: int, rounds: int) -> list[int]:
    ranked = sorted(yields)
    blocks, whole = len(yields), sum(yields)

    def one_more_look(held: int) -> tuple[int, int]:
        """The gain in each later round, and the cost now, both times `blocks` to stay exact."""
        lower = bisect_left(ranked, held)
        gain = sum(ranked[lower:]) - (blocks - lower) * held
        return gain, blocks * held - whole + fee * (blocks + lower)

    seen, best = 1, 0
    gain, cost = one_more_look(yields[best])
    while seen < min(blocks, rounds - 1) and (rounds - seen - 1) * gain > cost:
        if yields[seen] > yields[best]:
            best = seen
            gain, cost = one_more_look(yields[best])
        seen += 1
    home = seen - 1 if yields[seen - 1] == yields[best] else best
    return [*range(1, seen), *[home] * (rounds - seen)]


def one_way_moves(yields: Sequence[int], fee: int, rounds: int) -> list[int]:
    """With no going back. Holding a block and then leaving it is never better than doing one of
    the two throughout, so the only question is where to settle.
    """
    ranked = sorted(yields)
    blocks, below = len(yields), [0, *accumulate(ranked)]
    most = min(blocks, rounds)
    # Backwards from the last block: the yield that, held to the end, is as good as looking on.
    enough = {most: 0.0}
    for seen in range(most - 1, 0, -1):
        bar, later = enough[seen + 1], rounds - seen - 1
        lower = bisect_left(ranked, bar)
        afterwards = later * (lower * bar + below[-1] - below[lower])
        enough[seen] = ((below[-1] + afterwards) / blocks - fee) / (later + 1)
    seen = next(n for n in range(1, most + 1) if yields[n - 1] >= enough[n])
    return [*range(1, seen), *[seen - 1] * (rounds - seen)]
