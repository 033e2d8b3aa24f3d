"""Tasks and their tokens."""

from typing import Final, Literal, NamedTuple, TypeAlias

from crew.model.cards import Card, Seat

Token: TypeAlias = Literal["1", "2", "3", "4", "5", ">", ">>", ">>>", ">>>>", "omega"]

NUMBERS: Final[tuple[Token, ...]] = ("1", "2", "3", "4", "5")
ARROWS: Final[tuple[Token, ...]] = (">", ">>", ">>>", ">>>>")
OMEGA: Final[Token] = "omega"
TOKENS: Final[tuple[Token, ...]] = (*NUMBERS, *ARROWS, OMEGA)


class Task(NamedTuple):
    """A card that its owner must win. It has no owner until it is assigned."""

    card: Card
    owner: Seat | None = None
    token: Token | None = None
