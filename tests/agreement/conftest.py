import gc

import pytest


@pytest.fixture(autouse=True, scope="module")
def rare_collections():
    """Formulas are millions of small objects, and looking them over for cycles doubles the time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(200_000, 50, 100)
    yield
    gc.set_threshold(*thresholds)
