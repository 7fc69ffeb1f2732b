"""What the tests need from the machine."""

import os
import shutil
import time

import pytest


def program(*names):
    """The path of a program. Without it the test is skipped, which CI does not allow."""
    search = os.pathsep.join([os.environ.get("PATH", ""), "/usr/sbin"])
    path = next(filter(None, (shutil.which(name, path=search) for name in names)), None)
    if path is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
    return path


def eventually(condition, seconds=30):
    """Poll until the condition holds, and return its value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "the condition never held"
        time.sleep(0.02)
    return value
