import json
import sys
from contextlib import nullcontext
from dataclasses import dataclass

import pytest

from app.cli import main


@dataclass
class Ran:
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(home, monkeypatch, capsys, tmp_path):
    """A command in an empty folder. Its workers are real, and stay warm from test to test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("NODEFARM_LANG", "en")
    monkeypatch.setattr("sandbox.local.LocalJudge", lambda: nullcontext(home))

    def command(*words):
        monkeypatch.setattr(sys, "argv", ["nodefarm", *words])
        with pytest.raises(SystemExit) as ended:
            main()
        return Ran(ended.value.code or 0, *capsys.readouterr())

    return command
