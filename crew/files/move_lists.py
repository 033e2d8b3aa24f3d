"""A game's moves: one an item, a trick an item, or all of them in one text."""

import re
from collections.abc import Iterator
from typing import Final, NamedTuple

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
    cards = 0
    for item in moves.items(str.splitlines, limits.MOVES):
        for part in item.items() if isinstance(item.value, list | tuple) else [item]:
            for move in _within(part.value, may_be_blank=isinstance(moves.value, str)):
                if not isinstance(move, _Trick):
                    nodes.append(part._replace(value=move))
                    cards += bool(find_card(str(move))) or " play " in str(move)
                elif seats and cards != (move.number - 1) * seats:
                    after = counted(cards, "card")
                    raise part.fault(f"trick {move.number} cannot begin after {after}.")
                if len(nodes) > limits.MOVES:
                    raise moves.fault(f"there are more moves than the limit of {limits.MOVES:,}.")
    return [node.called(f"move {number}") for number, node in enumerate(nodes, 1)]


class _Trick(NamedTuple):
    """A line says that this trick begins."""

    number: int


def _within(text: object, may_be_blank: bool) -> Iterator[object]:
    """The moves of one item. What is no text of moves is left for `read_move` to refuse."""
    if not isinstance(text, str) or find_card(text) or not (text.strip() or may_be_blank):
        yield text
        return
    for line in text.splitlines():
        before, *tricks = _TRICK_LINE.split(line)
        yield from _split(before)
        for number, told in zip(tricks[::2], tricks[1::2], strict=True):
            yield _Trick(int(number))
            yield from _split(_ITS_WINNER.sub("", told))


def _split(text: str) -> Iterator[str]:
    """Moves stand apart by commas, and cards by spaces too. `2 9 green` may begin with a seat."""
    for part in filter(str.strip, re.split("[,、]", text)):
        cards = card_words(part)
        are_cards = cards and all(map(find_card, cards)) and not re.match(r"\s*\d\s+\d\s", part)
        yield from cards if are_cards else _with_players(part) or [part]


def _with_players(text: str) -> list[str]:
    """`1:R4 2:P5` as `1 play R4` and `2 play P5`."""
    player, *rest = folded(text).split(":")
    plays = []
    for between in rest:
        words = between.split()
        size = 2 if words[1:] and find_card(" ".join(words[:2])) else 1
        plays.append(f"{player} play {' '.join(words[:size])}")
        player = " ".join(words[size:])
    return [] if player else plays
