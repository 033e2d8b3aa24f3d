"""`Hand`, some cards in the order in which a player would hold them."""

from collections.abc import Iterable
from typing import Self

from crew.api.arguments import RulingsLike, as_rulings
from crew.engine.radio import true_marks
from crew.files import Node
from crew.files.card_names import card_words, read_card
from crew.model.cards import ROCKET, Card, in_order
from crew.model.moves import Mark


class Hand(tuple[Card, ...]):
    """A tuple of different cards in deck order, which draws itself in a notebook.

    >>> Hand("r1, Pink 8, P2")
    ('P2', 'P8', 'R1')
    """

    __slots__ = ()

    def __new__(cls, cards: str | Iterable[str] = ()) -> Self:
        node = Node(cards if isinstance(cards, str) else list(cards), label="hand")
        held = [read_card(item) for item in node.items(card_words)]
        if len(set(held)) < len(held):
            raise node.fault(f"{max(held, key=held.count)} is in it twice.")
        return super().__new__(cls, in_order(held))

    def signals(self, *, rulings: RulingsLike = None) -> list[tuple[Card, Mark]]:
        """Every card and mark that this hand could signal by radio.

        >>> Hand("P2 P5 P8 B4 R1").signals()
        [('P2', 'lowest'), ('P8', 'highest'), ('B4', 'only')]
        """
        cards, readings = frozenset(self), as_rulings(rulings)
        shown = (card for card in self if card.suit != ROCKET)
        return [(card, mark) for card in shown for mark in true_marks(cards, card, readings)]

    def _repr_svg_(self) -> str:
        from crew.render.drawings import hand_svg

        return hand_svg(self)
