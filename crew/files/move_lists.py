"""A game's moves: one an item, a trick an item, or all of them in one text."""

import re
from collections.abc import Iterator
from typing import Final

from crew.files import limits
from crew.files.card_names import card_words, find_card
from crew.files.node import Node, folded
from crew.model.wording import counted

_TRICK_LINE: Final = re.compile(r"(?<!\S)trick\s*([0-9]{1,2})(?::|\s)", re.IGNORECASE)
_ITS_WINNER: Final = re.compile(
    r"(?:\s{3}\S[^:]{0,49}?|\sseat [0-9]) wins(, and with it tasks? \w\w((,| and) \w\w)*)?"
    r"(\s+<- decided here)?\s*$"
)
"""What follows the cards in a line that `crew replay` prints."""


def move_nodes(document: Node, seats: int = 0) -> list[Node]:
    """The moves of a game's data, each called by its number from 1.

    If the number of `seats` is given, a line that begins "Trick 3" must be the third.
    """
    if not (moves := document.find("moves")):
        return []
    nodes: list[Node] = []
    for item in moves.items(str.splitlines, limits.MOVES):
        for part in item.items() if isinstance(item.value, list | tuple) else [item]:
            if not isinstance(part.value, str) or find_card(part.value):
                nodes.append(part)
            elif part.value.strip():
                _add(nodes, part, part.value, seats)
            elif not isinstance(moves.value, str):
                nodes.append(part)
        if len(nodes) > limits.MOVES:
            raise moves.fault(f"there are more moves than the limit of {limits.MOVES:,}.")
    return [node.called(f"move {number}") for number, node in enumerate(nodes, 1)]


def _add(nodes: list[Node], item: Node, text: str, seats: int) -> None:
    for line in text.splitlines():
        before, *tricks = _TRICK_LINE.split(line)
        nodes += (item._replace(value=move) for move in _split(before))
        for number, told in zip(tricks[::2], tricks[1::2], strict=True):
            made = (str(node.value) for node in nodes)
            cards = sum(bool(find_card(move)) or " play " in move for move in made)
            if seats and cards != (int(number) - 1) * seats:
                raise item.fault(f"trick {number} cannot begin after {counted(cards, 'card')}.")
            nodes += (item._replace(value=move) for move in _split(_ITS_WINNER.sub("", told)))


def _split(text: str) -> Iterator[str]:
    """Moves stand apart by commas, and cards by spaces too. `2 9 green` may begin with a seat."""
    for part in filter(str.strip, re.split("[,、]", text)):
        cards = card_words(part)
        are_cards = cards and all(map(find_card, cards)) and not re.match(r"\s*\d\s+\d\s", part)
        yield from cards if are_cards else _seated(part) or [part]


def _seated(text: str) -> list[str]:
    """`1:R4 2:P5` as `1 play R4` and `2 play P5`."""
    player, *rest = folded(text).split(":")
    plays = []
    for between in rest:
        words = between.split()
        size = 2 if words[1:] and find_card(" ".join(words[:2])) else 1
        plays.append(f"{player} play {' '.join(words[:size])}")
        player = " ".join(words[size:])
    return [] if player else plays
