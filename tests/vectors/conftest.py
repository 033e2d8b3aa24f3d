import pytest

from crew import files
from crew.conform.vectors import suite


@pytest.fixture(scope="session")
def records():
    """The game of each vector, by id."""
    return {vector["id"]: files.record_from(files.Node(vector["game"])) for vector in suite()}
