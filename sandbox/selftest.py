"""Proves at start-up that the lock holds, and lists the layers that this machine offers."""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from engine.games import make_game
from engine.seeds import PUBLIC_SEEDS
from engine.text import N_, BadInput
from engine.work import Limits, Work
from sandbox.judge import Judge, JudgeFault

_PROBE = """
import os, sys
libc = sys.modules["ctypes"].CDLL(None)

def fork():
    if (pid := libc.fork()) == 0:
        os._exit(0)
    return pid

def allocate():
    try:
        return len(bytes(2 * {memory}))
    except MemoryError:
        return -1

attempts = dict(
    read=libc.open({canary!r}, os.O_RDONLY),
    stat=libc.access({canary!r}, os.F_OK),
    create=libc.creat({canary!r} + b".new", 0o600),
    socket=libc.socket(2, 1, 0),
    signal=libc.kill({referee}, 0),
    fork=fork(),
    memory=allocate(),
)
print("allowed:", *(name for name, result in attempts.items() if result >= 0))
"""


class SandboxUnavailable(BadInput):
    """Uploads cannot be judged safely here. The message says what to do."""

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__("sandbox_unavailable", template, **values)


@dataclass(frozen=True)
class Layer:
    name: str
    present: bool
    required: bool
    advice: str
    """What to do, or what follows, where it is missing. Translatable."""


def layers() -> list[Layer]:
    on_linux = sys.platform == "linux"
    linux = Layer(
        "Linux",
        on_linux,
        True,
        N_(
            "Judging uploads needs Linux. On macOS or Windows, run the server in Docker "
            "(docker compose up) or in WSL2. nodefarm play works on any system."
        ),
    )
    if not on_linux:
        return [linux]
    from sandbox.clock import has_scheduler_statistics
    from sandbox.kernel import landlock_version

    status = Path("/proc/self/status")
    return [
        linux,
        Layer(
            "seccomp",
            status.exists() and b"Seccomp:" in status.read_bytes(),
            True,
            N_(
                "This kernel has no seccomp, or /proc is not mounted. Use a standard Linux kernel; "
                "on Windows, use WSL2 instead of WSL1."
            ),
        ),
        Layer(
            "libseccomp",
            _has_libseccomp(),
            True,
            N_(
                "The libseccomp library is missing. Install it: apt install libseccomp2 on Debian "
                "and Ubuntu, or dnf install libseccomp on Fedora and RHEL."
            ),
        ),
        Layer(
            "Landlock",
            landlock_version() > 0,
            False,
            N_(
                "Landlock is a second lock on files, in Linux 5.13 and later. The sandbox holds "
                "without it."
            ),
        ),
        Layer(
            "schedstat",
            has_scheduler_statistics(),
            False,
            N_(
                "This kernel keeps no scheduler statistics. Strategies are charged their CPU time, "
                "and one that sleeps is stopped only after ten times the limit."
            ),
        ),
    ]


def _has_libseccomp() -> bool:
    try:
        import pyseccomp  # noqa: F401
    except (ImportError, OSError, RuntimeError):
        return False
    return True


def require_layers() -> None:
    for layer in layers():
        if layer.required and not layer.present:
            raise SandboxUnavailable(layer.advice)


def self_test(judge: Judge) -> None:
    """Have a strategy try the lock, on a file and a process of our own. Raise unless it holds."""
    require_layers()
    try:
        findings = _probe(judge)
    except JudgeFault as fault:
        findings = str(fault)
    if findings != "allowed:":
        raise SandboxUnavailable(
            N_(
                "The sandbox failed its self-test (%(findings)s), so no upload will be judged. Run "
                "nodefarm doctor. In a container, use the machine's own architecture and the "
                "default seccomp profile."
            ),
            findings=findings,
        )


def _probe(judge: Judge) -> str:
    game, limits = make_game(), Limits(memory_bytes=64 * 2**20)
    judge.start()  # The probe needs the id of the referee.
    with tempfile.TemporaryDirectory() as folder:
        canary = Path(folder, "canary")
        canary.touch()
        source = _PROBE.format(canary=bytes(canary), referee=judge.pid, memory=limits.memory_bytes)
        batch = judge.play(Work(source, game, PUBLIC_SEEDS[:1], limits))
    failure = batch.results[0].failure
    return batch.output.strip() or (failure.message(game) if failure else "")
