import gc

import pytest

from tests.agreement import profile


@pytest.fixture(autouse=True, scope="module")
def rare_collections():
    thresholds = gc.get_threshold()
    profile.collect_rarely()
    yield
    gc.set_threshold(*thresholds)
