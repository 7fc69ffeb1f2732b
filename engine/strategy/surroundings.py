"""What a strategy finds around it: the same imports, luck and stack wherever it is played.

None of this is a defence. It makes a student's own machine refuse what the sandbox refuses, with
the same words.
"""

import builtins
import io
import random
import sys
from collections.abc import Callable
from types import FrameType, ModuleType
from typing import Any, ClassVar

from engine.strategy import libraries
from engine.strategy.luck import Luck

RECURSION_LIMIT = 1000


class Unavailable(ModuleNotFoundError):
    def __init__(self, name: str) -> None:
        super().__init__(f"No module named {name!r}", name=name)


class Surroundings:
    """Entered for one game. `load` fetches a tier of libraries that is not loaded yet."""

    sealed: ClassVar[bool] = False
    """Whether a strategy is running, so that nothing may come from the disk."""

    def __init__(
        self, luck: int, load: Callable[[str], None], on_import: Callable[[str], None]
    ) -> None:
        self.luck = Luck(luck)
        self.load = load
        self.on_import = on_import

    def new_builtins(self) -> dict[str, Any]:
        return {**vars(builtins), "__import__": self.import_}

    def import_(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        package = name.partition(".")[0]
        # C code imports its own helpers through the caller's builtins, with an empty list.
        if level or (package not in libraries.IMPORTABLE and fromlist != []):
            raise Unavailable("." * level + name)
        self.on_import(package)
        if package in libraries.TIERS and package not in libraries.loaded:
            self.fetch(package)
        return __import__(name, globals, locals, fromlist)

    def fetch(self, tier: str) -> None:
        """Load libraries in mid-game, and leave the luck as if they had been there all along."""
        seeded, state, draws = "numpy.random" in sys.modules, random.getstate(), self.luck.draws
        Surroundings.sealed = False
        try:
            self.load(tier)
        finally:
            Surroundings.sealed = True
        random.setstate(state)
        self.luck.draws = draws
        if not seeded:
            self.luck.seed_numpy()

    def find_spec(self, name: str, *_: object) -> None:
        """As the first finder, refuse whatever was not preloaded."""
        if self.sealed:
            raise Unavailable(name)

    def __enter__(self) -> "Surroundings":
        libraries.preload("standard")
        self.saved = sys.stdin, sys.stdout, sys.stderr, sys.meta_path, sys.getrecursionlimit()
        sys.stdin = io.StringIO()
        sys.meta_path = [self, *sys.meta_path]
        sys.setrecursionlimit(_depth() + RECURSION_LIMIT)
        self.luck.__enter__()
        Surroundings.sealed = True
        return self

    def __exit__(self, *_: object) -> None:
        Surroundings.sealed = False
        sys.stdin, sys.stdout, sys.stderr, sys.meta_path, limit = self.saved
        sys.setrecursionlimit(limit)
        self.luck.__exit__()


def _depth() -> int:
    frame: FrameType | None = sys._getframe()
    depth = 0
    while frame:
        frame, depth = frame.f_back, depth + 1
    return depth
