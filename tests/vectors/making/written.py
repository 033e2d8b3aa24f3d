"""The short examples of `spec/vectors/examples.toml`, whose head describes their keys."""

import tomllib
from collections.abc import Iterator
from importlib.resources import files as package_files
from typing import Any, Final, Literal, NamedTuple

from crew import engine, files
from crew.api.logbook import Logbook
from crew.conform.server import view_data
from crew.conform.vectors import Kind, Vector
from crew.engine import State
from crew.files.card_names import card_words
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import Play
from tests.vectors.making.features import features_needed
from tests.vectors.making.judging import Unfit, cited, game_data, vector_of

_GAME_KEYS: Final = ("mission", "variant", "rulings", "hands", "tasks", "roles", "moves")


class Example(NamedTuple):
    """One entry of the file, with the keys of its deal."""

    id: str
    clause: str
    keys: dict[str, Any]

    @property
    def kind(self) -> Kind:
        if self.keys.get("result") == "not-a-game":
            return "misdeals"
        if "attempts" in self.keys:
            return "campaigns"
        return "perft" if "perft" in self.keys else "games"


def examples() -> Iterator[Example]:
    """Every example, in the order of the file."""
    source = package_files("crew.spec").joinpath("vectors", "examples.toml")
    by_clause = tomllib.loads(source.read_text(encoding="utf-8"))
    deals = by_clause.pop("deals")
    for clause, entries in by_clause.items():
        for name, keys in entries.items():
            deal = deals[keys.get("deal", "four")] | ({"tasks": ""} if "mission" in keys else {})
            yield Example(f"{clause}-{name}", clause, deal | keys)


def vector_for(example: Example) -> Vector:
    """An example's vector, if it is what it says."""
    name, clause, keys = example
    result = keys.get("result", "open")
    obeys = result in ("open", "won") and "wrong" not in keys
    head = cited(name, keys["point"], [clause], [] if obeys else [clause])
    wrong = {"wrong": keys["wrong"]} if "wrong" in keys else {}
    if example.kind == "campaigns":
        return head | _campaign(keys, None if obeys or wrong else clause) | wrong
    if example.kind == "misdeals":
        return head | _misdeal(_game(keys), clause)
    record = files.record_from(files.Node(_game(keys)))
    state = engine.replay(record).state
    if example.kind == "perft":
        count, depth = keys["perft"]["count"], keys["perft"]["depth"]
        rest = {"position": game_data(record), "count": count, "perft": perft(state, count, depth)}
        return head | {"features": sorted(features_needed(record)), **rest}
    vector = vector_of(head, record, result, list_moves=result == "open")
    vector["accept"] += keys.get("tolerate", [])
    if "views" in keys:
        vector["views"] = [view_data(state, seat) for seat in keys["views"]]
    return vector | wrong


def _game(keys: dict[str, Any]) -> dict[str, Any]:
    game = {key: keys[key] for key in _GAME_KEYS if keys.get(key)}
    game["hands"] = [
        card_words(hand) if isinstance(hand, str) else list(map(card_words, hand))
        for hand in keys["hands"]
    ]
    if "tasks" in game:
        tasks = (word.partition(":") for word in game["tasks"].split())
        game["tasks"] = [{"card": c, "owner": int(seat)} if seat else c for c, _, seat in tasks]
    return game


def _misdeal(game: dict[str, Any], clause: str) -> Vector:
    try:
        files.record_from(files.Node(game))
    except InputError as error:
        if f"[{clause}]" in str(error):
            return {"file": game}
        raise
    raise Unfit("it is a game")


def _campaign(keys: dict[str, Any], refused_by: str | None) -> Vector:
    attempts = [
        {"mission": int(mission), "result": result, **dict.fromkeys(flags, True)}
        for mission, result, *flags in map(str.split, keys["attempts"])
    ]
    campaign = {"players": 4, "order": keys.get("order", "story"), "attempts": attempts}
    expect = tally(campaign)
    if (expect.get("score"), expect.get("rule")) != (keys.get("score"), refused_by):
        raise Unfit(f"its answer is {expect}")
    return {"campaign": campaign, "expect": expect}


def tally(campaign: dict[str, Any]) -> dict[str, Any]:
    """What a logbook file adds up to, or the first of its attempts that is refused."""
    logbook = Logbook.from_dict(campaign | {"attempts": []})
    for index, attempt in enumerate(campaign["attempts"]):
        try:
            logbook = logbook.record(**attempt)
        except IllegalMove as illegal:
            return {"attempt": index, "rule": illegal.rule}
    return {
        "score": logbook.score(),
        "open_missions": list(logbook.open_missions),
        "distress_active": list(filter(logbook.distress_active, files.LOGBOOK)),
    }


def perft(state: State, count: Literal["cards", "moves"], depth: int) -> list[int]:
    """How many different sequences of 1, 2, ... `depth` cards, or moves of any kind, are legal."""
    cards = map(Play, engine.legal_cards(state))
    moves = list(cards if count == "cards" else engine.legal_moves(state))
    if depth == 1:
        return [len(moves)]
    deeper = [perft(engine.apply(state, move), count, depth - 1) for move in moves]
    return [len(moves), *(sum(counts[n] for counts in deeper) for n in range(depth - 1))]
