import subprocess
import time

import psutil
import pytest

from sandbox import clock
from tests.machine import eventually


@pytest.fixture
def sleeper():
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE) as process:
        eventually(lambda: psutil.Process(process.pid).status() == psutil.STATUS_SLEEPING)
        yield process.pid


def test_without_scheduler_statistics_a_tenth_of_wall_time_is_charged(sleeper, monkeypatch):
    monkeypatch.setattr(clock, "_STATISTICS", False)
    start = time.monotonic()
    watch = clock.Clock(sleeper)
    time.sleep(0.2)
    assert 0.019 <= watch.running() <= watch.lap()[0] <= (time.monotonic() - start) / 10
