"""The lock that a child puts on itself before it reads a strategy."""

import os
import resource
import signal

from sandbox import kernel
from sandbox.setup import Setup
from sandbox.syscalls import seccomp_program
from sandbox.wire import TO_REFEREE


class Lock:
    """Prepared once in the warm parent, so that a child has only system calls to make."""

    def __init__(self, setup: Setup) -> None:
        self.setup = setup
        self.parent = os.getpid()
        self.program = kernel.SeccompProgram(seccomp_program())
        self.ruleset = kernel.landlock_ruleset() if setup.landlock else None

    def close_on_self(self, address_space: int, highest_descriptor: int) -> None:
        kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
        kernel.drop_capabilities()
        kernel.prctl(kernel.PR_SET_DUMPABLE, 0)  # A core dump would hold source and yields.
        kernel.prctl(kernel.PR_SET_PDEATHSIG, signal.SIGKILL)
        if os.getppid() != self.parent:
            raise ProcessLookupError("the warm parent has gone")
        if self.ruleset is not None:
            kernel.enforce_landlock(self.ruleset)
        if self.setup.close_descriptors:
            os.closerange(TO_REFEREE + 1, highest_descriptor + 1)
        if self.setup.rlimits:
            for limit, most in (
                (resource.RLIMIT_AS, address_space),
                (resource.RLIMIT_CORE, 0),
                (resource.RLIMIT_FSIZE, 0),
                (resource.RLIMIT_MEMLOCK, 0),
                (resource.RLIMIT_NPROC, 0),
            ):
                resource.setrlimit(limit, (most, most))
        if self.setup.seccomp:
            self.program.enforce()
