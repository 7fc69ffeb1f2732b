import pytest

from tests.people import commit


@pytest.fixture
def entered(site, alice, bob):
    """Alice and Bob have entries in a contest that is committed to three maps."""
    site.edit_contest(hidden_maps=3, hidden_secret="the same each time, so that batches are reused")
    return alice.submit(commit(40)), bob.submit(commit(2))
