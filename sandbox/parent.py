"""A warm parent: loads a tier of libraries once, and then forks a child for each batch.

A child inherits even freed memory, so no seed, source, move or print ever passes through here. A
request is only a few numbers, a socket to its referee, and the child's ends of three pipes. One for
a larger tier is passed on to a parent forked from this one, so the tiers share their pages.
"""

import ctypes
import gc
import os
import selectors
import signal
import socket
import sys
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NoReturn

from engine.strategy.libraries import preload
from sandbox import child, wire
from sandbox.memory import own_address_space
from sandbox.setup import Setup

REAPING_SECONDS = 0.05

_quick_fork = ctypes.PyDLL(None).fork  # It skips Python's at-fork hooks, which copy many pages.


class WarmParent:
    def __init__(self, tier: int, setup: Setup, requests: socket.socket) -> None:
        self.tier = tier
        self.setup = setup
        self.requests = requests
        self.larger: socket.socket | None = None
        self.larger_pid = 0
        self.children: dict[int, int] = {}
        """By their referees' sockets. Until one closes, its child's id goes to no other process."""
        self.dying: list[int] = []
        self.selector = selectors.PollSelector()
        self.selector.register(requests, selectors.EVENT_READ)
        preload(tier)
        for _ in range(5):
            child.rehearse()
        if setup.locked:
            from sandbox.lock import Lock

            self.lock = Lock(setup)
        self.highest_descriptor = max(int(each.name) for each in Path("/dev/fd").iterdir())
        gc.collect()
        gc.freeze()  # Or a child's collector would touch, and so copy, every page of objects.
        self.address_space = own_address_space()

    def serve(self) -> "partial[NoReturn] | WarmParent":
        """Returns only in a process that it has forked, with what that process is to do."""
        while True:
            ready = self.selector.select(REAPING_SECONDS if self.dying else None)
            self.dying = [pid for pid in self.dying if not os.waitpid(pid, os.WNOHANG)[0]]
            for key, _ in ready:
                if key.fileobj is not self.requests:
                    self.end_child(key.fd)
                elif forked := self.answer():
                    return forked

    def answer(self) -> "partial[NoReturn] | WarmParent | None":
        request, descriptors, _, _ = socket.recv_fds(self.requests, wire.CHILD_REQUEST.size, 4)
        if not request:
            for pid in self.children.values():
                os.kill(pid, signal.SIGKILL)
            os._exit(0)
        tier, niceness, memory_bytes = wire.CHILD_REQUEST.unpack(request)
        if tier > self.tier:
            while not self.pass_on(request, descriptors):
                if larger := self.fork_larger(descriptors):
                    return larger
        elif descriptors:  # Without them, it only asks for a tier to be loaded.
            if (pid := _quick_fork()) == 0:
                return partial(self.become_child, descriptors, niceness, memory_bytes)
            if pid > 0:
                self.children[descriptors[0]] = pid
                self.selector.register(descriptors.pop(0), selectors.EVENT_READ)
        for descriptor in descriptors:
            os.close(descriptor)
        return None

    def pass_on(self, request: bytes, descriptors: list[int]) -> bool:
        with suppress(ConnectionError):
            return bool(self.larger and socket.send_fds(self.larger, [request], descriptors))
        return False

    def fork_larger(self, descriptors: list[int]) -> "WarmParent | None":
        if self.larger:
            self.larger.close()
            self.dying.append(self.larger_pid)
        self.larger, requests = socket.socketpair()
        self.larger_pid = os.fork()
        if self.larger_pid:
            requests.close()
            self.highest_descriptor = max(self.highest_descriptor, self.larger.fileno())
            return None
        sockets = self.requests.detach(), self.larger.detach(), *self.children
        for descriptor in (*sockets, *descriptors):
            os.close(descriptor)
        return WarmParent(self.tier + 1, self.setup, requests)

    def end_child(self, referee: int) -> None:
        """A referee that writes wants the exit code. One that hangs up, or dies, does not."""
        pid = self.children.pop(referee)
        self.selector.unregister(referee)
        os.kill(pid, signal.SIGKILL)
        with suppress(OSError):
            if os.read(referee, 1):
                code, pid = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), 0
                os.write(referee, b"%d" % code)
        os.close(referee)
        self.dying += [pid] if pid else []

    def become_child(self, descriptors: list[int], niceness: int, memory_bytes: int) -> NoReturn:
        _, incoming, prints, outgoing = descriptors
        highest = max(self.highest_descriptor, *descriptors, *self.children)
        try:
            for number, pipe in enumerate((incoming, prints, prints, outgoing)):
                os.dup2(pipe, number)
            try:
                os.nice(niceness)
                if self.setup.locked:
                    self.lock.close_on_self(self.address_space + memory_bytes, highest)
                else:
                    os.closerange(wire.TO_REFEREE + 1, highest + 1)
                    child.refuse_as_if_locked(self.address_space + memory_bytes)
            except Exception as error:
                wire.send_reply(repr(error))
            else:
                if self.setup.locked and not niceness:  # A student will be waiting for this one.
                    child.rehearse()
                child.play(self.tier)
        finally:
            os._exit(1)


def main() -> None:
    os.dup2(1, wire.TO_REFEREE)  # Keeps the number free for children.
    setup, requests = Setup.read(sys.argv[1]), socket.socket(fileno=os.dup(0))
    os.dup2(1, 0)
    with suppress(OSError):  # If memory runs out, the kernel should end a child, not the server.
        Path("/proc/self/oom_score_adj").write_text("500")
    # Each fork comes back here, so that every child has the same stack beneath it.
    role: WarmParent | partial[NoReturn] = WarmParent(0, setup, requests)
    while isinstance(role, WarmParent):
        role = role.serve()
    role()


if __name__ == "__main__":
    main()
