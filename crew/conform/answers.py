"""Reading what an engine says of a game: in a reply, or in a log's `expect`."""

from collections.abc import Callable, Collection
from contextlib import suppress
from functools import lru_cache
from typing import Any, Final

from crew.conform.findings import Data, Trouble
from crew.files import Node
from crew.files.card_names import card_words, read_card
from crew.files.node import Faults, every
from crew.files.seats import Seats
from crew.files.spelling import parse_move, read_move
from crew.model.cards import Card
from crew.model.clauses import clauses
from crew.model.errors import InputError
from crew.model.moves import Move, as_listed
from crew.model.wording import listed, plain

RESULTS: Final = ("open", "won", "lost", "illegal")
VERDICTS: Final = ("winnable", "unwinnable", "unknown")


def _cards(node: Node) -> set[Card]:
    return set(every(node.items(card_words), read_card))


_parsed: Final = lru_cache(maxsize=4096)(parse_move)
"""Replies list the same few moves again and again."""


def _move(node: Node) -> Move:
    if isinstance(node.value, str):
        with suppress(InputError):
            return _parsed(node.value)
    return read_move(node, 5)


def _moves(node: Node) -> list[Move]:
    return every(node.items(), _move)


def legal_in(reply: Data) -> set[Card]:
    return _cards(Node(reply.get("legal") or [], label="legal"))


def moves_in(reply: Data) -> list[Move]:
    return list(map(as_listed, _moves(Node(reply.get("moves"), label="moves"))))


def line_in(reply: Data) -> list[Move]:
    """The moves with which a solver says that it wins, if it gives them."""
    return _moves(Node(reply.get("moves") or [], label="moves"))


def check_shape(reply: Data, op: str, features: Collection[str]) -> None:
    """Raise `Trouble` unless the protocol allows this reply to a request."""
    key, words = ("verdict", VERDICTS) if op == "solve" else ("result", RESULTS)
    if reply.get("error") and reply.get(key) not in words:
        error = str(reply["error"])[:500]
        raise Trouble("error", f"The engine replied with an error: {plain(error)}")
    try:
        if op == "view":
            if "hand" not in Node(reply.get("view"), label="view").entries():
                raise InputError('view: it needs "hand".')
        elif reply.get(key) not in words:
            raise Node(reply.get(key), label=key).unwanted(listed(words, "or"))
        elif reply[key] == "winnable":
            line_in(reply)
        elif reply[key] == "open":
            if reply.get("legal") is not None:
                _cards(Node(reply["legal"], label="legal"))
            if "moves" in features:
                moves_in(reply)
    except InputError as error:
        raise Trouble("bad-reply", f"The reply cannot be used: {error.faults[0]}") from None


def expectation(node: Node, seats: int) -> Data:
    """What an `expect` claims, in the protocol's spelling. A bare word is a result or a verdict."""
    if isinstance(node.value, str):
        word = node.word((*RESULTS, *VERDICTS), "result")
        return {"result" if word in RESULTS else "verdict": word}
    readers: dict[str, Callable[[Node], Any]] = {
        "result": lambda value: value.word(RESULTS, "result"),
        "trick": lambda value: value.number(1),
        "by_trick": lambda value: value.number(1),
        "winners": lambda value: every(value.items(card_words), Seats(seats).read),
        "rule": lambda value: value.word(clauses(), "clause"),
        "goal": Node.text,
        "move": Node.number,
        "turn": Seats(seats).read,
        "legal": lambda value: sorted(map(str, _cards(value))),
        "moves": lambda value: list(map(str, _moves(value))),
        "verdict": lambda value: value.word(VERDICTS, "verdict"),
    }
    faults = Faults()
    given = node.table((*readers, "id", "reason"), faults)
    claims = {
        key: faults.read(given[key], read, None) for key, read in readers.items() if key in given
    }
    faults.check()
    return claims
