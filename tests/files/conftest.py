import json
from pathlib import Path

import pytest

from crew import InputError, files

EVENING = Path(__file__).parents[2] / "docs" / "examples" / "games" / "evening.toml"


@pytest.fixture
def evening():
    """The data of a clean game file."""
    return files.record_data(files.read_record(EVENING))


@pytest.fixture
def write(tmp_path, monkeypatch):
    """Write text, bytes or JSON data to a file in the current folder, and give its name."""
    monkeypatch.chdir(tmp_path)

    def written(content, name="game.json"):
        text = content if isinstance(content, str | bytes) else json.dumps(content)
        Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
        return name

    return written


@pytest.fixture
def faults():
    """The messages with which a reader refuses a file."""

    def refused(reader, name):
        with pytest.raises(InputError) as caught:
            reader(name)
        return list(caught.value.faults)

    return refused
