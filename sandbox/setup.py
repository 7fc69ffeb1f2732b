"""How the judge's processes are started and locked."""

import os
import sys
from dataclasses import dataclass
from pathlib import Path

from engine.strategy.process import ENVIRONMENT

_PASSED_ON = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "LD_LIBRARY_PATH")


class JudgeFault(Exception):
    """The judge failed, not the strategy. Nothing is scored, and the work can be tried again."""


@dataclass(frozen=True)
class Setup:
    """Tests take layers away, to show what each one stops. No setting reaches this."""

    seccomp: bool = True
    landlock: bool = True
    rlimits: bool = True
    close_descriptors: bool = True
    fixed_environment: bool = True
    launcher: tuple[str, ...] = ()
    """A command that the referee is run through."""
    patience: float = 120.0
    """Seconds without a sign of life after which one of the judge's processes is given up."""


def usable_cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def command(module: str, *arguments: object) -> list[str]:
    # -P keeps the working directory off the path. -I would also discard the hash seed.
    return [sys.executable, "-P", "-m", module, *map(str, arguments)]


def environment() -> dict[str, str]:
    """All that a strategy can find in its environment. It finds modules where we do."""
    ours = str(Path(__file__).parent.parent)
    places = [each for each in sys.path if each == ours or not _is_working_directory(each)]
    passed_on = {name: os.environ[name] for name in _PASSED_ON if name in os.environ}
    return {**passed_on, **ENVIRONMENT, "PYTHONPATH": os.pathsep.join([*places, ours])}


def _is_working_directory(place: str) -> bool:
    try:
        return Path(place).samefile(".")
    except OSError:
        return False
