"""The installed command, as a process of its own."""

import os
import signal
import subprocess
import sys
import time

import psutil
import pytest

from tests.process import NODEFARM, environment


def test_a_students_own_modules_and_a_legacy_code_page_do_no_harm(tmp_path):
    for name in ("app", "engine", "sandbox", "random", "numpy", "pickle"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('shadowed')")
    source = "import random\nprint('中文 🌾')\nassert __debug__\ndef decide(state):\n    return 0\n"
    (tmp_path / "我的策略.py").write_bytes(source.encode("gb18030"))
    ran = subprocess.run(
        [NODEFARM, "play", "我的策略.py"],
        cwd=tmp_path,
        env=environment(lang="zh") | {"PYTHONIOENCODING": "cp437"},
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
    assert b"50020" in ran.stdout


def test_help_imports_nothing_heavy():
    code = (
        "import sys, app.cli; print({'numpy', 'rich', 'matplotlib', 'fastapi'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals and a pseudo-terminal")
@pytest.mark.parametrize("name", ["SIGINT", "SIGKILL"])
def test_stopping_the_command_leaves_no_process_behind(tmp_path, name):
    (tmp_path / "my.py").write_text("sum(range(10**14))")
    screen, terminal = os.openpty()
    command = psutil.Popen(
        [NODEFARM, "play", "my.py"],
        cwd=tmp_path,
        env=environment() | {"TERM": "xterm"},
        stderr=terminal,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    os.close(terminal)
    while len(others := command.children(recursive=True)) < 2:
        assert command.poll() is None
        time.sleep(0.02)
    shown = os.read(screen, 2**16)
    while b"Playing" not in shown:
        shown += os.read(screen, 2**16)

    command.send_signal(getattr(signal, name))
    assert command.wait(8) == (130 if name == "SIGINT" else -9)
    deadline = time.monotonic() + 8
    while any(map(is_alive, others)):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    os.close(screen)


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_reader_that_hangs_up_does_not_cost_the_charts(tmp_path):
    reading, writing = os.pipe()
    os.close(reading)
    words = [NODEFARM, "play", "commit-40", "--plot", "chart.svg"]
    ran = subprocess.run(words, cwd=tmp_path, stdout=writing, stderr=subprocess.PIPE)
    os.close(writing)
    assert ran.stderr == b""
    assert ">commit-40<" in (tmp_path / "chart.svg").read_text(encoding="utf-8")


def test_libraries_that_are_found_through_pythonpath_reach_the_strategy(tmp_path):
    (tmp_path / "my.py").write_text("import numpy\ndef decide(state):\n    return 0\n")
    ran = subprocess.run(
        [sys._base_executable, "-c", "from app.cli import main; main()", "play", "my.py"],
        cwd=tmp_path,
        env=environment() | {"PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
    )
    assert (ran.returncode, ran.stderr) == (0, b"")
