import pytest

from sandbox.setup import Setup
from tests.sandbox.judging import judge_for, shared_judge


@pytest.fixture
def judge():
    return shared_judge(Setup())


@pytest.fixture(params=["root-landlock", "root-seccomp", "user-landlock", "user-seccomp"])
def any_judge(request):
    """As root and as an ordinary user, with Landlock and with seccomp alone."""
    account, layer = request.param.split("-")
    return judge_for(account, layer == "landlock")
