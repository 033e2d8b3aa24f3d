"""What an engine declares, and so what it may be asked."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Final

from crew import files
from crew.conform.findings import Data, Trouble
from crew.files import Node
from crew.files.node import every, nearest, quoted
from crew.files.rulings import readings_from
from crew.files.shipped import SHIPPED, shipped_key_from
from crew.files.spelling import read_token
from crew.model.errors import InputError
from crew.model.rulings import Rulings
from crew.model.tasks import Token

_KEYS: Final = ("id", "name", "missions", "players", "features", "rulings", "tasks", "tokens")
_MOST_TASKS: Final = 36


@dataclass(frozen=True)
class Greeting:
    name: str
    missions: frozenset[int]
    players: frozenset[int]
    features: frozenset[str]
    rulings: Rulings
    named_rulings: frozenset[str]
    """Those that it gives by name, and not through a preset."""
    library: frozenset[str]
    """The missions of the library that it names."""
    tasks: frozenset[int]
    """The numbers of tasks that it plays without a mission. With none it plays tricks alone."""
    tokens: frozenset[Token]
    misspelt: tuple[str, ...]
    """A note on each unknown key that is like one of ours."""


def _counts(node: Node) -> Iterable[int]:
    """A list of numbers of tasks, or the largest."""
    if isinstance(node.value, list):
        return every(node.items(), lambda count: count.number(0, _MOST_TASKS))
    most = node.number(0, _MOST_TASKS)
    return range(min(most, 1), most + 1)


def greeting_from(reply: Data) -> Greeting:
    """Read the reply to `hello`. Keys and features that we do not know are no fault."""

    def given(key: str, default: object = None) -> Node:
        value = default if reply.get(key) is None else reply[key]
        if value is None:
            raise InputError(f'it needs "{key}".')
        return Node(value, label=key)

    try:
        if reply.get("missions") is None and reply.get("tasks") is None:
            raise InputError('it needs "missions", or "tasks" if the engine knows no mission.')
        keys = every(given("missions", []).items(), lambda node: shipped_key_from(node, SHIPPED))
        rulings = given("rulings", {})
        # Beside missions, a "tasks" that is no number or list is a key of the engine's own.
        plain = reply.get("missions") is None or type(reply.get("tasks")) in (int, list)
        counts, tokens = (given(key, []) if plain else Node([]) for key in ("tasks", "tokens"))
        return Greeting(
            name=given("name", "The engine").text()[:60],
            missions=frozenset(key for key in keys if isinstance(key, int)),
            players=frozenset(every(given("players").items(), lambda n: n.number(2, 5))),
            features=frozenset(every(given("features", []).items(), Node.text)),
            rulings=files.rulings_from(rulings),
            named_rulings=frozenset(
                () if isinstance(rulings.value, str) else readings_from(rulings)
            ),
            misspelt=tuple(
                f'The greeting\'s key {quoted(key)} was ignored. Did you mean "{near}"?'
                for key in list(reply)[:20]
                if key not in _KEYS and (near := nearest(key, _KEYS))
            ),
            library=frozenset(key for key in keys if isinstance(key, str)),
            tasks=frozenset(_counts(counts)),
            tokens=frozenset(every(tokens.items(), read_token)),
        )
    except InputError as error:
        trouble = Trouble("bad-reply", f"The greeting cannot be used: {error.faults[0]}")
        trouble.reply = reply
        raise trouble from None
