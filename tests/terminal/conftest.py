import pytest


@pytest.fixture(autouse=True)
def scratch_folder(tmp_path, monkeypatch):
    """An unfinished game is saved in the current folder."""
    monkeypatch.chdir(tmp_path)
