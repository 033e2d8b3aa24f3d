import os
from pathlib import Path

import pytest

from crew import InputError
from crew.files import save_text


def test_nothing_is_overwritten_unasked(write):
    name = write("mine", "notes.txt")
    with pytest.raises(InputError, match="already exists"):
        save_text(name, "new")
    assert Path(name).read_text() == "mine"
    save_text(name, "new", overwrite=True)
    assert Path(name).read_text() == "new"


def test_a_failed_write_leaves_the_old_file_and_nothing_else(write, monkeypatch):
    name = write("mine", "notes.txt")

    def full(_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(InputError, match="cannot be written: no space left"):
        save_text(name, "new", overwrite=True)
    assert [(path.name, path.read_text()) for path in Path().iterdir()] == [(name, "mine")]
