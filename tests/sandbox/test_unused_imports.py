"""An import that cannot be had is harmless until it is used, and never plays wrongly in silence."""

import pytest

from tests.sandbox.judging import STAY, play

CAUGHT = {
    "try": "try:\n    import torch\nexcept ImportError:\n    print('caught')",
    "one line": "try: from scipy import signal\nexcept: print('caught')",
    "nested": "try:\n    if True:\n        import torch\nexcept ImportError:\n    print('caught')",
    "suppress": "import contextlib\nwith contextlib.suppress(ImportError):\n"
    "    import torch\n    1 / 0\nprint('caught')",
    "in a function": "def load():\n    import torch\n"
    "try:\n    load()\nexcept ImportError:\n    print('caught')",
}
USES = [
    "import helper\nhelper.fill([])",
    "import helper\nhelper.K = 3",
    "from helper import K\nK == 3",
    "from helper import K\n{}.get(K)",
    "from helper import K\n2 * K",
    "from helper import K\nprint(K)",
    "from helper import K\nif K: pass",
    "from helper import *",
    "from helper import Base\nclass Mine(Base): pass\nMine()",
    "import helper\ntry:\n    helper.run()\nexcept Exception:\n    pass",
    "import argparse\nargparse.ArgumentParser().parse_args().k < 3",
    "import pandas\nfound = []\npandas.Series([40]).apply(found.append)",
    "import pandas\nK = 40 if pandas.Series([1]).get(5) is None else 3",
    "import torch\n@torch.no_grad()\ndef k(): return 40\nk() < 3",
    "import socket\nsocket.socket()",
    "import ctypes\nctypes.CDLL(None)",
]


@pytest.mark.parametrize("name", CAUGHT)
def test_a_guarded_import_still_fails_at_once(judge, name):
    batch = play(judge, CAUGHT[name] + STAY)
    assert (batch.output, batch.results[0].failure) == ("caught\n", None)


@pytest.mark.parametrize("code", USES)
def test_any_use_is_refused(judge, code):
    assert play(judge, code + STAY).results[0].failure.cause == "import"


def test_plotting_is_skipped_only_while_the_file_loads(judge):
    source = "from matplotlib.pyplot import plot\nplot([])\ndef decide(state):\n    plot([])"
    failure = play(judge, source).results[0].failure
    assert (failure.cause, failure.line) == ("import", 4)


def test_a_loaded_module_is_not_handed_over(judge):
    source = "import ctypes, sys\nprint(ctypes is sys.modules['ctypes'], 'CDLL' in dir(ctypes))"
    assert play(judge, source + STAY).output == "False False\n"


def test_setting_up_a_library_for_training_is_skipped(judge):
    source = (
        "import pandas as pd, torch\npd.set_option('a', 1)\npd.options.display.width = 9\n"
        "CPU = torch.device('cpu')\n@torch.no_grad()\ndef evaluate(net): pass"
    )
    assert play(judge, source + STAY).results[0].failure is None
