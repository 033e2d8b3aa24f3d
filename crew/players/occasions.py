"""When a computer seat is asked to choose, and what it is told besides its memory."""

from typing import Final, NamedTuple, TypeAlias

from crew.model.moves import Answer, Distress, HandOver, Move, Radio, Shift, Swap

EFFORT: Final = 10
RATING_EFFORT: Final = 1
"""A rating needs hundreds of games, so its default is less."""
MOST_EFFORT: Final = 1_000

Occasion: TypeAlias = tuple[type[Move], ...]
"""The kinds of optional move among which a seat chooses at one time."""

TOKEN_MOVE, ANSWER, HAND_OVER, DISTRESS, RADIO = OPTIONAL = (
    (Swap, Shift),
    (Answer,),
    (HandOver,),
    (Distress,),
    (Radio,),
)
DUE: Final[Occasion] = ()
"""The occasion of any move that must be made."""
THE_CREWS: Final = TOKEN_MOVE, HAND_OVER, DISTRESS
"""These are agreed in the open. Where people are at the table, they decide them."""


def occasion_of(move: Move) -> Occasion:
    return next((kinds for kinds in OPTIONAL if isinstance(move, kinds)), DUE)


class Style(NamedTuple):
    """What the whole crew has agreed. Time grows with `effort`; at 0, cards are played by habit."""

    seed: int = 1
    effort: int = EFFORT
    radio: bool = True
    distress: bool = False

    def allows(self, move: Move) -> bool:
        if isinstance(move, Radio):
            return self.radio
        return self.distress or not isinstance(move, Distress)
