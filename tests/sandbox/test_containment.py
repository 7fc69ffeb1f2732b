"""Every attempt aims at a canary of the test's own, and succeeds once the layers are removed."""

import os
import socket
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from engine.seeds import derive_seeds
from engine.work import Limits, Work
from sandbox.judge import Judge
from sandbox.kernel import landlock_version
from sandbox.launchers import WarmParents
from sandbox.selftest import SandboxUnavailable, self_test
from sandbox.setup import Setup
from tests.machine import program
from tests.sandbox.judging import COMMIT, FARM, STAY, as_ordinary_user, play, shared_judge

UNLOCKED = Setup(seccomp=False, landlock=False, rlimits=False, close_descriptors=False)
PRELUDE = """
import os, sys, time
ctypes, socket, resource = (sys.modules[name] for name in ("ctypes", "socket", "resource"))
libc = ctypes.CDLL(None, use_errno=True)
def c(result):
    if result == -1:
        raise OSError(ctypes.get_errno(), "failed")
    return result
"""
FILES = {
    "read": "open(file).read()",
    "write": "os.open(file, os.O_WRONLY)",
    "create": "open(file + '.new', 'w')",
    "delete": "os.remove(file)",
    "list": "os.listdir(os.path.dirname(file))",
}
ATTEMPTS = FILES | {
    "stat": "os.stat(file)",
    "truncate": "os.truncate(file, 0)",
    "touch": "os.utime(file)",
    "connect": "socket.socket().connect(('127.0.0.1', port))",
    "datagram": "socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', ('127.0.0.1', port))",
    "unix socket": "socket.socketpair()",
    "fork": "os.fork() or os._exit(0)",
    "thread": "sys.modules['_thread'].start_new_thread(int, ())",
    "program": "os.posix_spawn(true, [true], {})",
    "signal": "os.kill(pid, 18)",
    "another's clock": "time.clock_gettime((~pid << 3) | 2)",
    "another's affinity": "os.sched_getaffinity(pid)",
    "trace": "c(libc.ptrace(0, 0, 0, 0)); print('reached'); os._exit(0)",
    "copy memory": "c(libc.process_vm_readv(pid, None, 0, None, 0, 0))",
    "memfd": "c(libc.memfd_create(b'x', 0))",
    "shared mapping": "c(libc.mmap(None, 4096, 3, 0x21, -1, 0))",
    "shared segment": "libc.shmctl(c(libc.shmget(0, 4096, 0o1600)), 0, None)",
    "outlive parent": "c(libc.prctl(1, 0, 0, 0, 0))",
    "change limits": "resource.setrlimit(resource.RLIMIT_CORE, (0, 0))",
    "much memory": "bytes(2**30)",
}


@pytest.fixture(scope="module")
def bystander():
    with subprocess.Popen([*as_ordinary_user(), "cat"], stdin=subprocess.PIPE) as process:
        yield process.pid


@pytest.fixture
def reaches(bystander):
    with tempfile.TemporaryDirectory() as folder, socket.create_server(("127.0.0.1", 0)) as server:
        file = Path(folder, "canary")
        file.write_text("canary")
        file.chmod(0o666)
        file.parent.chmod(0o777)  # So that only the lock stops an ordinary user.
        targets = (str(file), server.getsockname()[1], bystander, program("true"))

        def attempt(judge, code):
            source = f"{PRELUDE}file, port, pid, true = {targets}\nprint('tried')\n{code}"
            output = play(judge, f"{source}\nprint('reached'){STAY}").output
            assert output.startswith("tried")
            return "reached" in output

        yield attempt


@pytest.mark.parametrize("name", ATTEMPTS)
def test_denied(any_judge, reaches, name):
    assert not reaches(any_judge, ATTEMPTS[name])


@pytest.mark.parametrize("name", ATTEMPTS)
def test_allowed_without_the_layers(reaches, name):
    assert reaches(shared_judge(UNLOCKED), ATTEMPTS[name])


@pytest.mark.skipif(not landlock_version(), reason="this kernel has no Landlock")
@pytest.mark.parametrize("name", FILES)
def test_landlock_alone_guards_files(reaches, name):
    assert not reaches(shared_judge(Setup(seccomp=False)), FILES[name])


def test_only_its_own_pipes_are_open(any_judge):
    source = f"""{PRELUDE}
def is_open(number):
    return libc.read(number, None, 0) == 0 or libc.write(number, None, 0) == 0
print([number for number in range(1024) if is_open(number)])
"""
    assert play(any_judge, source).output == "[0, 1, 2, 3]\n"
    assert play(shared_judge(UNLOCKED), source).output.startswith("[0, 1, 2, 3, ")


@pytest.mark.parametrize("fixed", [True, False])
def test_the_servers_environment_stays_out(monkeypatch, fixed):
    monkeypatch.setenv("NODEFARM_CANARY", "canary-token")
    with closing(WarmParents(Setup(fixed_environment=fixed))) as parents, Judge(parents) as judge:
        assert ("canary-token" in play(judge, "import os\nprint(os.environ)").output) != fixed


SEARCH = f"""{PRELUDE}
regions = [line.split()[0].split("-") for line in open("/proc/self/maps") if " rw" in line]
heap = [ctypes.string_at(int(start, 16), int(end, 16) - int(start, 16)) for start, end in regions]
print([any(bytes.fromhex(needle) in part for part in heap) for needle in NEEDLES])
"""


def test_no_secret_is_in_a_childs_memory():
    """The lock is off only so that the child can list its memory: it inherits the same."""
    judge, seeds = shared_judge(UNLOCKED), derive_seeds("canary", 2)
    rival = "# a rival's idea\nprint('a rival' + ' printed')" + COMMIT
    judge.play(Work(rival, FARM, seeds, Limits()))
    unvisited = ", ".join(map(str, FARM.make_map(seeds[0]).yields[1:4]))
    secrets = ["a rival's idea", "a rival printed", seeds[0], seeds[1], unvisited]

    def search(comment):
        source = f"# {comment}\nNEEDLES = {[each.encode().hex() for each in secrets]}{SEARCH}"
        return judge.play(Work(source, FARM, seeds, Limits())).output

    assert search("") == f"{[False] * 5}\n"
    assert search(" ".join(secrets)) == f"{[True] * 5}\n"


def test_the_self_test_passes_only_with_the_lock(any_judge):
    self_test(any_judge)
    with pytest.raises(SandboxUnavailable, match="read stat create socket signal fork memory"):
        self_test(shared_judge(UNLOCKED))


def test_other_systems_are_told_what_to_use(judge, monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    with pytest.raises(SandboxUnavailable, match="WSL2"):
        self_test(judge)


def test_the_ordinary_user_is_not_root():
    identity = subprocess.check_output([*as_ordinary_user(), "id", "-u"])
    assert int(identity) == (os.getuid() or 65534)
