"""Runs simulations one at a time, outside the server's interpreter and at the lowest priority."""

import asyncio
import os
import pickle
import subprocess
import sys
from contextlib import suppress
from typing import Any

from app.errors import Unavailable
from engine.text import N_

Simulation = tuple[Any, ...]
"""A function of the engine, and then its arguments."""

MOST_WAITING = 200


class Simulator:
    def __init__(self) -> None:
        # Sliders have few stops, so every result can be kept, and none is computed twice.
        self.results: dict[Simulation, Any] = {}
        self.worker: subprocess.Popen[bytes] | None = None
        self._turn = asyncio.Lock()
        self._waiting = 0

    async def run(self, simulation: Simulation) -> None:
        """See that `results` has it."""
        if simulation in self.results:
            return
        if self._waiting >= MOST_WAITING:
            raise Unavailable("labs_busy", N_("The labs are busy. Try again in a moment."))
        self._waiting += 1
        try:
            async with self._turn:
                if simulation not in self.results:
                    await self._compute(simulation)
        finally:
            self._waiting -= 1

    async def _compute(self, simulation: Simulation) -> None:
        # Taken until it has answered, so that nobody can be given the answer to another's question.
        worker, self.worker = self.worker, None
        self.worker, self.results[simulation] = await asyncio.to_thread(_ask, worker, simulation)


def _ask(
    worker: subprocess.Popen[bytes] | None, simulation: Simulation
) -> tuple[subprocess.Popen[bytes], Any]:
    if worker is None or worker.poll() is not None:
        worker = subprocess.Popen(
            [sys.executable, "-P", "-m", "app.labs.worker"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
        )
    assert worker.stdin and worker.stdout
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        pickle.dump(simulation, worker.stdin)
        worker.stdin.flush()
        return worker, pickle.load(worker.stdout)
    worker.kill()
    worker.wait()
    raise Unavailable("lab_stopped", N_("The simulation was interrupted. Try again."))
