"""Plays work on this machine's cores, on any OS, with no sandbox: the code is the user's own.

Each core has a warm worker (`local_worker`), which starts a fresh child for each block
(`local_child`), so that totals and failures are those of the server. Maps are made here, which
keeps NumPy out of those processes, and so makes them cheap to start.
"""

import contextlib
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from functools import lru_cache
from queue import SimpleQueue
from threading import Event, Lock
from typing import Self

from engine.game import Game
from engine.results import BatchResult
from engine.text import N_, BadInput
from engine.work import Work
from sandbox.setup import environment, usable_cores

Progress = Callable[[int, int], None]
"""Called with the number of games done, and the number in all."""

# A student's own random.py or engine.py in the working directory must not be imported.
_SAFE_PATH = {"PYTHONSAFEPATH": "1"}
_BOOT = "import sys; from sandbox.local_worker import serve; serve(sys.argv[1])"


@lru_cache(maxsize=4)
def _pickled_maps(game: Game, seeds: tuple[str, ...]) -> bytes:
    return pickle.dumps([game.make_map(seed) for seed in seeds])


class _Worker:
    def __init__(self, start_method: str) -> None:
        # PYTHONOPTIMIZE, PYTHONWARNINGS and their like would change what a strategy does.
        inherited = {
            name: value
            for name, value in os.environ.items()
            if not name.startswith("PYTHON") or name == "PYTHONHOME"
        }
        # In a group of its own, it is not sent the terminal's Ctrl-C: it stops when we hang up.
        self.process = subprocess.Popen(
            [sys.executable, "-c", _BOOT, start_method],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=inherited | environment() | _SAFE_PATH,
            process_group=0,
            creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
        )
        assert self.process.stdin and self.process.stdout
        self.requests, self.replies = self.process.stdin, self.process.stdout

    def play(self, work: Work, maps: bytes, closing: Event) -> BatchResult:
        with contextlib.suppress(EOFError, OSError, pickle.UnpicklingError):
            self.requests.write(pickle.dumps(work) + maps)
            self.requests.flush()
            while not closing.is_set():
                # None is a heartbeat, sent while a block is slow.
                reply: BatchResult | None = pickle.load(self.replies)
                if reply is not None:
                    return reply
        raise BadInput(
            "worker_lost", N_("A process that plays the games was ended from outside. Try again.")
        )

    def hang_up(self) -> None:
        for pipe in (self.requests, self.replies):
            with contextlib.suppress(OSError):
                pipe.close()


class LocalJudge:
    """Keeps its workers warm from one call of `play` to the next. Use it in a `with` block."""

    def __init__(self, cores: int | None = None, start_method: str | None = None) -> None:
        self.cores = cores or usable_cores()
        self.start_method = start_method or ("fork" if hasattr(os, "fork") else "spawn")
        self.workers: list[_Worker] = []
        self.idle: SimpleQueue[_Worker] = SimpleQueue()
        # One more than the workers, to have the next maps ready.
        self.threads = ThreadPoolExecutor(self.cores + 1)
        self.making_maps = Lock()
        self.closing = Event()

    def warm(self, blocks: int) -> None:
        """Start as many workers as that many blocks can use, without waiting for them."""
        while len(self.workers) < min(self.cores, blocks):
            self.workers.append(_Worker(self.start_method))
            self.idle.put(self.workers[-1])

    def play(self, works: Sequence[Work], progress: Progress | None = None) -> list[BatchResult]:
        """A result for each unit of work, in the order given."""
        self.warm(len(works))
        games = sum(len(work.seeds) for work in works)
        done = 0
        blocks = []
        for work, future in [(work, self.threads.submit(self._play, work)) for work in works]:
            while not future.done():
                wait([future], timeout=0.1)  # On Windows, Ctrl-C cannot end an unlimited wait.
            blocks.append(future.result())
            done += len(work.seeds)
            if progress:
                progress(done, games)
        return blocks

    def _play(self, work: Work) -> BatchResult:
        with self.making_maps:  # The first call imports NumPy, which two threads must not share.
            maps = _pickled_maps(work.game, work.seeds)
        worker = self.idle.get()
        try:
            return worker.play(work, maps, self.closing)
        finally:
            self.idle.put(worker)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.threads.shutdown(cancel_futures=True)
        for worker in self.workers:
            worker.hang_up()
        for worker in self.workers:
            worker.process.wait()


def play_locally(
    works: Sequence[Work], progress: Progress | None = None, cores: int | None = None
) -> list[BatchResult]:
    with LocalJudge(cores) as judge:
        return judge.play(works, progress)
