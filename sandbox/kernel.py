"""The Linux calls that Python's standard library does not wrap."""

import ctypes
import os
import struct

PR_SET_PDEATHSIG = 1
PR_SET_DUMPABLE = 4
PR_SET_SECCOMP = 22
PR_SET_NO_NEW_PRIVS = 38
_SECCOMP_MODE_FILTER = 2
_CAPABILITY_VERSION_3 = 0x20080522
_LANDLOCK_CREATE_RULESET = 444  # The same on every architecture that we run on.
_LANDLOCK_RESTRICT_SELF = 446

_libc = ctypes.CDLL(None, use_errno=True)
_prctl, _syscall, _capset = _libc.prctl, _libc.syscall, _libc.capset
_prctl.argtypes = [ctypes.c_int, *[ctypes.c_ulong] * 4]
_syscall.argtypes = [ctypes.c_long, ctypes.c_void_p, ctypes.c_long, ctypes.c_long]


def _checked(result: int, name: str) -> int:
    if result < 0:
        number = ctypes.get_errno()
        raise OSError(number, f"{name}: {os.strerror(number)}")
    return result


def prctl(option: int, first: int, second: int = 0) -> None:
    _checked(_prctl(option, first, second, 0, 0), "prctl")


def current_core() -> int:
    return _checked(_libc.sched_getcpu(), "sched_getcpu")


def drop_capabilities() -> None:
    _checked(_capset(struct.pack("Ii", _CAPABILITY_VERSION_3, 0), bytes(24)), "capset")


class SeccompProgram:
    def __init__(self, instructions: bytes) -> None:
        self.instructions = ctypes.create_string_buffer(instructions)
        header = struct.pack("HP", len(instructions) // 8, ctypes.addressof(self.instructions))
        self.header = ctypes.create_string_buffer(header)

    def enforce(self) -> None:
        prctl(PR_SET_SECCOMP, _SECCOMP_MODE_FILTER, ctypes.addressof(self.header))


def landlock_version() -> int:
    """0 where the kernel has no Landlock, or a container hides it."""
    return max(0, int(_syscall(_LANDLOCK_CREATE_RULESET, None, 0, 1)))


def landlock_ruleset() -> int | None:
    """A descriptor for rules that allow nothing of what this kernel's Landlock can deny."""
    if not (version := landlock_version()):
        return None
    file_rights = {1: 13, 2: 14, 3: 15, 4: 15}.get(version, 16)
    tcp = 0b11 if version >= 4 else 0
    signals_and_abstract_sockets = 0b11 if version >= 6 else 0
    handled = struct.pack("QQQ", 2**file_rights - 1, tcp, signals_and_abstract_sockets)
    return _checked(_syscall(_LANDLOCK_CREATE_RULESET, handled, len(handled), 0), "landlock")


def enforce_landlock(ruleset: int) -> None:
    _checked(_syscall(_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0), "landlock")
