"""Seats: by number, or by the names that a game file gives its players."""

import re
from collections.abc import Mapping, Sequence
from typing import Final, NamedTuple

from crew.files.node import Node, every, folded, hint, quoted, words_in
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.wording import counted

_LONGEST_NAME: Final = 40


class Seats(NamedTuple):
    size: int
    names: tuple[str, ...] = ()

    def named(self, words: Sequence[str]) -> tuple[Seat, int] | None:
        """The player whose name these words begin with, and how many words that takes."""
        spelt = [(len(own), own, seat) for seat, own in enumerate(map(words_in, self.names))]
        fitting = [(size, seat) for size, own, seat in spelt if own == list(words[:size])]
        return max(fitting)[::-1] if fitting else None

    def read(self, node: Node) -> Seat:
        text = node.value if isinstance(node.value, str) else ""
        if (found := self.named(words_in(text))) and found[1] == len(words_in(text)):
            return found[0]
        is_a_name = any(character.isalpha() for character in text)
        if is_a_name and self.names:
            raise node.fault(f"there is no player {quoted(text)}.{hint(text, self.names)}")
        try:
            return node.number(0, self.size - 1)
        except InputError as error:
            advice = ' A game file that uses names lists them clockwise in "names".' * is_a_name
            if folded(str(node.value)) == str(self.size):
                advice = " Seats count from 0: if yours count from 1, take 1 off each."
            raise InputError(f"{error}{advice}") from None


def _split_names(text: str) -> list[str]:
    return re.split("[,、]", text) if re.search("[,、]", text) else text.split()


def seated(keys: Mapping[str, Node]) -> tuple[list[Node], tuple[str, ...]]:
    """The hands in the order of the seats, and any names: a list's, or the keys of the hands."""
    hands, named = keys["hands"], keys.get("names")
    if not isinstance(hands.value, Mapping):
        nodes = hands.items()
        names = _names_from(named.items(_split_names)) if named else ()
        if named and len(names) != len(nodes):
            cause = f"this is {counted(len(names), 'name')} for {counted(len(nodes), 'hand')}."
            raise named.fault(cause)
        return nodes, names
    entries = hands.entries()
    if named:
        raise named.fault("the hands have their players' names already.")
    for key in (key for key, node in entries.items() if node.has_strayed()):
        raise entries[key].fault(f"{quoted(key)} is not a player.")
    from_0 = "seat 0" in map(folded, entries)
    typed = [
        node._replace(value=folded(key).removeprefix("seat ") if from_0 else key)
        for key, node in entries.items()
    ]
    if not all(folded(key.text()).isdecimal() for key in typed):
        return list(entries.values()), _names_from(typed)
    by_seat = dict(zip(every(typed, Seats(len(typed)).read), entries.values(), strict=True))
    if len(by_seat) < len(entries):
        raise hands.fault("two of these hands are for the same seat.")
    return [by_seat[seat] for seat in sorted(by_seat)], ()


def _names_from(nodes: Sequence[Node]) -> tuple[str, ...]:
    """Names that cannot be taken for a seat's number, for the crew, or for one another."""
    names = every(nodes, lambda node: " ".join(node.text().split()))
    for place, (name, node) in enumerate(zip(names, nodes, strict=True)):
        words = words_in(name)
        if not re.search(r"[^\W\d]", name) or re.search("[,;:、]", folded(name)):
            raise _unfit(node, name, "needs a letter, and has no comma, colon or semicolon")
        if len(name) > _LONGEST_NAME or not name.isprintable():
            raise _unfit(node, name, f"has at most {_LONGEST_NAME} printable characters")
        if words[0] == "crew" or words[0].isdecimal():
            raise _unfit(node, name, 'does not begin with "crew" or a number')
        if words in map(words_in, names[:place]):
            raise node.fault(f"two players are called {quoted(name)}.")
    return tuple(names)


def _unfit(node: Node, name: str, rule: str) -> InputError:
    return node.fault(f"{quoted(name)} cannot be a player's name: a name {rule}.")
