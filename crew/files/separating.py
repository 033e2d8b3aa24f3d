"""For each ruling, a short game that its readings treat differently."""

from importlib.resources import files

from crew.files.documents import parse
from crew.files.games import record_from
from crew.files.node import Origin
from crew.model.record import Record
from crew.model.rulings import READINGS


def separating_game(ruling: str, reading: str | None = None) -> Record:
    """The game under one reading, or the default. Its label `note` says what happens in it."""
    path = f"separating/{ruling}.json"
    text = files("crew.spec").joinpath(path).read_text(encoding="utf-8")
    document = parse(Origin(f"spec/{path}", text))
    return record_from(document, {ruling: reading or READINGS[ruling][0]})
