import pytest

from tests.web.history import History


@pytest.fixture
def past(visitor, store, clock):
    """The visitor, signed in, with a way to give them answers."""
    return History(visitor, store, clock)
