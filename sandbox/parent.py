"""The warm parent: loads the libraries once, then forks a child for each block.

A child inherits even freed memory, so no seed, source, move or print ever passes through here.
The referee sends only a memory limit and the child's ends of three pipes.
"""

import gc
import json
import os
import signal
import socket
import sys
from contextlib import suppress
from typing import NoReturn

from engine.strategy import libraries
from sandbox import kernel, wire
from sandbox.child import Player, rehearse
from sandbox.lock import Lock
from sandbox.setup import Setup


def warm_up(tier: str) -> None:
    libraries.preload(tier)
    rehearse()
    # OpenBLAS maps a large buffer on first use, which must not count against a strategy.
    if numpy := sys.modules.get("numpy"):
        square = numpy.eye(200)
        numpy.linalg.inv(square @ square)
        if scipy_linalg := sys.modules.get("scipy.linalg"):
            scipy_linalg.lu_factor(square)


def become_child(lock: Lock, memory_bytes: int, pipes: list[int]) -> NoReturn:
    incoming, prints, outgoing = pipes
    try:
        try:
            for pipe, number in (
                (incoming, wire.FROM_REFEREE),
                (prints, wire.PRINTS),
                (prints, 2),
                (outgoing, wire.TO_REFEREE),
            ):
                os.dup2(pipe, number)
            lock.close_on_self(memory_bytes)
        except Exception as error:
            os.write(outgoing, repr(error).encode())
        else:
            os.write(wire.TO_REFEREE, wire.LOCKED)
            Player().play_block()
    finally:
        os._exit(1)


def main() -> None:
    kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
    os.dup2(1, wire.TO_REFEREE)  # Keeps the number free for children.
    referee = socket.socket(fileno=os.dup(0))
    tier, setup, program = json.loads(referee.recv(2**16) or sys.exit())
    warm_up(tier)
    lock = Lock(Setup(**setup), bytes.fromhex(program))
    gc.collect()
    gc.freeze()  # Or a child's collector would touch, and so copy, every page of objects.
    referee.send(b"0")
    while True:
        request, pipes, _, _ = socket.recv_fds(referee, 32, 3)
        if not request:
            return
        if not (child := kernel.fork()):
            become_child(lock, int(request), pipes)
        for pipe in pipes:
            os.close(pipe)
        referee.send(b"%d" % child)
        # Until the referee is done with the child, its id must not go to another process.
        referee.recv(1)
        referee.send(b"%d" % os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]))


if __name__ == "__main__":
    with suppress(ConnectionError):
        main()
