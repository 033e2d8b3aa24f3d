"""A game's moves: one an item, a trick an item, or all of them in one text."""

import re
from collections.abc import Iterator
from typing import Final

from crew.files import limits
from crew.files.card_names import card_words, find_card
from crew.files.node import Node, folded

_TRICK_LINE: Final = re.compile(r"\s*trick\s*[0-9]{1,2}(?::|\s)(.*)", re.IGNORECASE)
_ITS_WINNER: Final = re.compile(r"(?:\s{3}.{1,50}?|\sseat [0-9]) wins\b.*")
"""What follows the cards in a line that `crew replay` prints."""


def move_nodes(document: Node) -> list[Node]:
    """The moves of a game's data, each called by its number from 1."""
    if not (moves := document.find("moves")):
        return []
    nodes: list[Node] = []
    for item in moves.items(str.splitlines, limits.MOVES):
        for part in item.items() if isinstance(item.value, list | tuple) else [item]:
            if not isinstance(part.value, str) or find_card(part.value):
                nodes.append(part)
            elif part.value.strip() or not isinstance(moves.value, str):
                nodes += (part._replace(value=move) for move in [*_split(part.value)] or [""])
        if len(nodes) > limits.MOVES:
            raise moves.fault(f"there are more moves than the limit of {limits.MOVES:,}.")
    return [node.called(f"move {number}") for number, node in enumerate(nodes, 1)]


def _split(text: str) -> Iterator[str]:
    """Moves stand apart by commas or line ends, and cards by spaces too."""
    for line in text.splitlines():
        if told := _TRICK_LINE.fullmatch(line):
            line = _ITS_WINNER.sub("", told[1])
        for part in filter(str.strip, re.split("[,、]", line)):
            cards = card_words(part)
            yield from cards if all(map(find_card, cards)) else _seated(part) or [part]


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
