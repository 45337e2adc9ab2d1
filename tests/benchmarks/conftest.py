import gc

import pytest


@pytest.fixture(autouse=True)
def collector_as_in_the_server():
    """The default run puts off collecting, and the long pauses that follow would be timed here."""
    gc.set_threshold(700)
    gc.collect()
    gc.freeze()
