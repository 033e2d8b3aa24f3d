"""Whatever keys an engine gives of a seat's view must match the reference's."""

from collections.abc import Iterator
from typing import Any, Final

from crew import engine, files
from crew.conform import blame
from crew.conform.answers import moves_in
from crew.conform.findings import Data
from crew.conform.objections import Objection
from crew.conform.server import view_data
from crew.engine import History
from crew.model.errors import InputError
from crew.model.moves import Move
from crew.model.wording import plain

_UNORDERED: Final = ("hand", "face_up", "covering", "legal_moves")


def to_view(game: History, seat: int, given: Data) -> Objection | None:
    view = view_data(game.state, seat)
    for path, right, wrong in _differences(view, given, []):
        place, shown = ".".join(path), plain(files.as_line(wrong)[:200])
        what = f"In seat {seat}'s view, {place} is {files.as_line(right)}, not {shown}."
        move = _a_disputed_move(game, right, wrong) if path == ["legal_moves"] else None
        suspects = (
            blame.for_moves(game, move) if move else blame.for_view(game, path, right is None)
        )
        return Objection(suspects, what, "view", {"seat": seat, path[0]: view[path[0]]})
    return None


def _a_disputed_move(game: History, right: list[str], given: object) -> Move | None:
    """One that is wrongly listed for a seat or left out, unless it is only another seat's."""
    try:
        disputed = {*moves_in({"moves": right})}.symmetric_difference(moves_in({"moves": given}))
    except InputError:
        return None
    legal = engine.legal_moves(game.state)
    return min((m for m in disputed if str(m) in right or m not in legal), key=str, default=None)


def _differences(right: Any, given: Any, path: list[str]) -> Iterator[tuple[list[str], Any, Any]]:
    """Where a view differs from the reference's, among the keys that both have."""
    if isinstance(right, dict) and isinstance(given, dict) and path != ["roles"]:
        for key in (key for key in right if key in given):
            yield from _differences(right[key], given[key], [*path, key])
    elif isinstance(right, list) and isinstance(given, list) and path[-1] in _UNORDERED:
        if sorted(right) != sorted(map(str, given)):
            yield path, right, given
    elif isinstance(right, list) and isinstance(given, list) and len(right) == len(given):
        for place, pair in enumerate(zip(right, given, strict=True)):
            yield from _differences(*pair, [*path, str(place)])
    elif right != given:
        yield path, right, given
