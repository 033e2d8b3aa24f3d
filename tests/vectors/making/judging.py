"""From a game to a vector, if the reference and the constraints both bear it out."""

from collections.abc import Sequence
from typing import Any, Final

from crew import engine, files
from crew.conform.readings import under
from crew.conform.vectors import Vector
from crew.constraints import KnownGame, Search
from crew.engine import Replay
from crew.engine.tricks import played_out
from crew.generate.solving import solved_game
from crew.model.clauses import clauses
from crew.model.errors import Disagreement
from crew.model.record import Record
from crew.model.rulings import READINGS
from crew.render.verdicts import outcome_data
from tests.vectors.making.features import features_needed

_ANSWERS: Final = {
    "won": ("result", "trick"),
    "lost": ("result", "trick", "rule"),
    "illegal": ("result", "move", "rule"),
    "open": ("result", "turn", "legal"),
}


class Unfit(Exception):
    """A game does not show what its vector would claim."""


def answer(outcome: Replay, list_moves: bool = False) -> dict[str, Any]:
    """The keys of `crew replay --json` that a vector expects."""
    data = outcome_data(outcome)
    return {key: data[key] for key in (*_ANSWERS[data["result"]], *["moves"] * list_moves)}


def clauses_broken(record: Record, expect: dict[str, Any]) -> frozenset[str]:
    """Every clause that the loss or the illegal move breaks. The constraints must agree on all."""
    known_game, result = KnownGame.of(record.start), expect["result"]
    for move in record.moves[: expect.get("move")]:
        if known_game.verdict.result == "open":
            known_game = known_game.after(move)
    broken = known_game.verdict.broken
    seen: dict[str, Any] = {"result": known_game.verdict.result, "trick": known_game.verdict.trick}
    if result == "illegal":
        broken = known_game.broken(record.moves[expect["move"]])
        seen = {"result": "illegal" if broken else "legal"}
    elif result == "open":
        moves = set(map(str, known_game.legal_moves()))
        seen |= {"moves": moves, "legal": moves.intersection(record.start.table.deck)}
    agreed = all(
        value == (set(expect[key]) if isinstance(value, set) else expect[key])
        for key, value in seen.items()
        if key in expect
    )
    if not agreed or ("rule" in expect and expect["rule"] not in broken):
        game = files.record_data(record)
        raise Disagreement(f"the constraints say {seen}, the reference says {expect}: {game}", game)
    return broken


def rulings_that_matter(record: Record, expect: dict[str, Any]) -> dict[str, str]:
    """The readings in force under which, and not under another, the answer is as expected."""
    table, matter = record.start.table, {}
    for ruling, readings in READINGS.items():
        for other in set(readings) - {table.rulings[ruling]}:
            outcome = engine.replay(under(record, table.rulings.updated({ruling: other})))
            if answer(outcome, "moves" in expect) != expect:
                matter[ruling] = table.rulings[ruling]
    return matter


def cited(name: str, point: str, obeyed: Sequence[str], broken: Sequence[str]) -> Vector:
    """What every kind of vector begins with."""
    obeyed = [clause for clause in obeyed if clause not in broken]
    cites = {"clauses": [*broken, *obeyed], "obeyed": obeyed, "broken": list(broken)}
    return {"id": name, "point": point, **cites}


def game_data(record: Record) -> dict[str, Any]:
    """A game's file. Tasks that are still to be assigned are bare: the mission lays the tokens."""
    game = files.record_data(record)
    if any(task.owner is None for task in record.start.tasks):
        game["tasks"] = [str(task.card) for task in record.start.tasks]
    return game


def undecided(record: Record) -> bool:
    """Whether Z3 can still both win and lose the game, so that no verdict is certain yet."""
    search = Search.of(record)
    return all(isinstance(solved_game(search, end), Record) for end in ("lost", "won"))


def vector_of(head: Vector, record: Record, result: str, *, list_moves: bool = False) -> Vector:
    """The vector for a game that must end in `result`. A loss or refusal cites all it breaks."""
    game = game_data(record)
    record = files.record_from(files.Node(game))
    outcome = engine.replay(record)
    expect, verdict = answer(outcome, list_moves), outcome.state.verdict.result
    if expect["result"] != result or outcome.made < len(record.moves) - 1:
        raise Unfit(f"it is not {result}, but {expect}")
    if verdict == "open" and not undecided(Record(record.start, record.moves[: outcome.made])):
        raise Unfit("its verdict is already certain, so a right engine may give it")
    broken = clauses_broken(record, expect)
    if unbroken := {c for c in head["broken"] if clauses()[c].kind in ("move", "loss")} - broken:
        raise Unfit(f"it does not break {unbroken.pop()}")
    late = [] if played_out(outcome.state) else ["open"]
    accept = [result] if verdict == "open" else list(dict.fromkeys([result, verdict, *late]))
    all_broken = [*head["broken"], *sorted(broken.difference(head["broken"]))]
    vector = cited(head["id"], head["point"], head["obeyed"], all_broken)
    vector["features"] = sorted(features_needed(record))
    if rulings := rulings_that_matter(record, expect):
        vector["rulings"] = rulings
    return vector | {"game": game, "expect": expect, "accept": accept}
