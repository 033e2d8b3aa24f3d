"""What an engine declares, and so what it may be asked."""

from dataclasses import dataclass

from crew import files
from crew.conform.findings import Data, Trouble
from crew.files import Node
from crew.files.node import every
from crew.model.errors import InputError
from crew.model.rulings import Rulings


@dataclass(frozen=True)
class Greeting:
    name: str
    missions: frozenset[int]
    players: frozenset[int]
    features: frozenset[str]
    rulings: Rulings


def greeting_from(reply: Data) -> Greeting:
    """Read the reply to `hello`. Keys and features that we do not know are no fault."""

    def given(key: str, default: object = None) -> Node:
        value = default if reply.get(key) is None else reply[key]
        if value is None:
            raise InputError(f'it needs "{key}".')
        return Node(value, label=key)

    try:
        return Greeting(
            name=given("name", "The engine").text()[:60],
            missions=frozenset(every(given("missions").items(), lambda n: n.number(1, 50))),
            players=frozenset(every(given("players").items(), lambda n: n.number(2, 5))),
            features=frozenset(every(given("features", []).items(), Node.text)),
            rulings=files.rulings_from(given("rulings", {})),
        )
    except InputError as error:
        raise Trouble("bad-reply", f"The greeting cannot be used: {error.faults[0]}") from None
