"""The system calls that a strategy may make. Every other one fails with EPERM.

None takes a path or another process's id, or makes a descriptor, a process or shared memory.
`close` is missing on purpose: the end of a child's pipe then always means the end of the child.
A child cannot send signals either, so a SIGKILL is never its own doing.
"""

import errno
import mmap
import os
from functools import cache

_FREE = (
    "read", "write", "readv", "writev",
    "brk", "munmap", "mremap", "mprotect",
    "rt_sigaction", "rt_sigprocmask", "rt_sigreturn", "sigaltstack", "restart_syscall",
    "nanosleep", "gettimeofday", "time", "times", "getrusage",
    "getpid", "gettid", "getcwd", "getrandom", "sysinfo", "exit", "exit_group",
)  # fmt: skip
_CLOCK_CALLS = ("clock_gettime", "clock_getres", "clock_nanosleep")
_LAST_PLAIN_CLOCK = 7  # Other ids wake the machine, or name other processes.
_MAP_TYPE = 0x0F
_FUTEX_WAITS_AND_WAKES = (128, 129, 137, 393)  # Private ones, without priority inheritance.


@cache
def seccomp_program() -> bytes:
    """The filter, compiled by libseccomp for this machine's architecture alone."""
    import pyseccomp as seccomp

    rules = seccomp.SyscallFilter(seccomp.ERRNO(errno.EPERM))
    rules.set_attr(seccomp.Attr.ACT_BADARCH, seccomp.ERRNO(errno.EPERM))

    def allow(name: str, *condition: int) -> None:
        rules.add_rule(seccomp.ALLOW, name, *([seccomp.Arg(*condition)] if condition else []))

    for name in _FREE:
        allow(name)
    for name in _CLOCK_CALLS:
        allow(name, 0, seccomp.LE, _LAST_PLAIN_CLOCK)
    private = mmap.MAP_PRIVATE | mmap.MAP_ANONYMOUS
    allow("mmap", 3, seccomp.MASKED_EQ, _MAP_TYPE | mmap.MAP_ANONYMOUS, private)
    for advice in (mmap.MADV_DONTNEED, mmap.MADV_HUGEPAGE):
        allow("madvise", 2, seccomp.EQ, advice)
    for operation in _FUTEX_WAITS_AND_WAKES:
        allow("futex", 1, seccomp.EQ, operation)

    reading, writing = os.pipe()
    with os.fdopen(reading, "rb") as program:
        with os.fdopen(writing, "wb") as file:
            rules.export_bpf(file)
        return program.read()
