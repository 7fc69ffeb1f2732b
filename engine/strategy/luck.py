"""Makes every source of randomness depend on the map alone."""

import os
import random
import sys
from hashlib import shake_256
from typing import Any

_seed = random.Random.seed


class Luck:
    """Seeds the shared generators, and stands in for the system's entropy while it is entered.

    NumPy's unseeded generators draw their entropy through `random.SystemRandom`.
    """

    def __init__(self, luck: int) -> None:
        self.luck = luck
        self.draws = 0

    def entropy(self, size: int) -> bytes:
        self.draws += 1
        return shake_256(f"{self.luck}:{self.draws}".encode()).digest(size)

    def seed_numpy(self) -> None:
        if numpy_random := sys.modules.get("numpy.random"):
            # Other words than those `random` starts from, or the two would give the same numbers.
            numpy_random.seed([self.luck >> shift & 0xFFFFFFFF for shift in (96, 64, 32, 0)] + [1])

    def __enter__(self) -> None:
        def seed(generator: random.Random, a: Any = None, version: int = 2) -> None:
            _seed(generator, int.from_bytes(self.entropy(16)) if a is None else a, version)

        shared = vars(random)["_inst"]
        _seed(shared, self.luck)
        self.seed_numpy()
        self.saved = [
            (owner, name, getattr(owner, name), stand_in)
            for owner, name, stand_in in (
                (os, "urandom", self.entropy),
                (random, "_urandom", self.entropy),
                (random, "seed", seed.__get__(shared)),
                (random.Random, "seed", seed),
            )
        ]
        for owner, name, _, stand_in in self.saved:
            setattr(owner, name, stand_in)

    def __exit__(self, *_: object) -> None:
        for owner, name, original, _stand_in in self.saved:
            setattr(owner, name, original)
