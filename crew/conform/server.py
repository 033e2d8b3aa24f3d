"""The reference's side of the protocol."""

from collections.abc import Iterable, Iterator
from dataclasses import fields
from itertools import filterfalse
from typing import Any

from crew import engine, files
from crew.conform.features import FEATURES
from crew.engine import State
from crew.engine.view import view
from crew.files import Node
from crew.files.decoding import is_blank
from crew.files.documents import parse
from crew.files.node import Faults, Origin
from crew.files.seats import Seats
from crew.model.errors import InputError
from crew.model.record import Record
from crew.model.rulings import READINGS
from crew.render.verdicts import outcome_data

_KEYS = {"hello": (), "judge": ("game",), "view": ("game", "seat"), "solve": ("game",)}
_SOLVING_SECONDS = 60


def _as_data(value: Any) -> Any:
    if hasattr(value, "_asdict"):
        return {key: _as_data(item) for key, item in value._asdict().items()}
    if isinstance(value, tuple):
        return list(map(_as_data, value))
    return str(value) if isinstance(value, str) else value


def view_data(state: State, seat: int) -> dict[str, Any]:
    """What a seat may know, as the protocol gives it."""
    seen = view(state, seat)
    data = {field.name: _as_data(getattr(seen, field.name)) for field in fields(seen)}
    del data["verdict"], data["bids"]
    bids = {"bids": dict(seen.bids)} if state.table.mission.role_bids else {}
    return data | {"roles": dict(seen.roles)} | bids


def _greeting() -> dict[str, Any]:
    return {
        "name": "the-crew-spec",
        "missions": list(files.LOGBOOK),
        "players": [2, 3, 4, 5],
        "features": list(FEATURES),
        "rulings": {ruling: readings[0] for ruling, readings in READINGS.items()},
    }


def _solved(record: Record) -> dict[str, Any]:
    from crew.analysis.solve import solve

    verdict, win, *_ = solve(record, seconds=_SOLVING_SECONDS)
    return {"verdict": verdict, "moves": win and list(map(str, win.moves[len(record.moves) :]))}


def _answer(request: Node) -> dict[str, Any]:
    faults = Faults()
    keys = request.table(("id", "op", "game", "seat"), faults)
    faults.check()
    if "op" not in keys:
        raise request.fault('a request needs an "op": "hello", "judge", "view" or "solve".')
    op = keys["op"].word(_KEYS, "op")
    for key in _KEYS[op]:
        if key not in keys:
            raise request.fault(f'"{op}" needs a "{key}".')
    if op == "hello":
        return _greeting()
    record = files.record_from(keys["game"].called(""))
    outcome = engine.replay(record)
    if op == "judge":
        return outcome_data(outcome) | {"winners": [trick.winner for trick in outcome.state.tricks]}
    if outcome.illegal:
        raise request.fault(f"move {outcome.made + 1} is illegal: {outcome.illegal}")
    if op == "solve":
        return _solved(record)
    return {"view": view_data(outcome.state, Seats(record.start.table.seats).read(keys["seat"]))}


def replies(lines: Iterable[str]) -> Iterator[dict[str, Any]]:
    """One reply to each line that is not blank. A bad line gets an `error`."""
    for line in filterfalse(is_blank, lines):
        number = None
        try:
            request = Node(parse(Origin("request", line)).value)
            if "id" in (entries := request.entries()):
                number = entries["id"].called("id").data()
            yield {"id": number, **_answer(request)}
        except InputError as error:
            yield {"id": number, "error": str(error)}
