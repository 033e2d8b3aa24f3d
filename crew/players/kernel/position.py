"""An attempt in two records: what every seat knows, and what is hidden.

A card is its place in the deck, and a set of cards or of seats is the bits of a number.
"""

from typing import Annotated, Final

from crew.model.bits import SUIT_BITS, bits_of
from crew.model.cards import DECK, ROCKET
from crew.model.tasks import TOKENS
from crew.players.kernel.compiling import Array, compiled, record
from crew.players.kernel.instructions import lowest, size_of

MOST_SEATS: Final = 5
NOBODY: Final = -1
ALL_CARDS: Final = bits_of(DECK)
ROCKETS: Final = SUIT_BITS[ROCKET]
QUIET: Final = len(DECK)
"""In the place of a card: no signal before this trick."""

OPEN, WON, LOST = range(3)
"""How an attempt stands, or a claim, for which `WON` is safe."""

PLAY, SIGNAL, TAKE, PASS = PHASES = range(4)
"""The kinds of move. Each names one card."""

GOOD, VITAL, BAD, FATAL, GOOD_LATER, BAD_LATER = LEVELS = range(6)
TO_TAKE, TO_WIN_WITH, TO_PLAY = DEEDS = range(3)


@record
class Position:
    """All that is public. A seat's habits read this and its own hand, and nothing else."""

    seats: int
    tricks: int
    commander: int
    jarvis: int
    exchange_after: int
    draws_first: int
    """The ruling on whether that exchange comes before JARVIS's card is turned up."""
    radio_opens: int
    """The first trick before which the radio may be used."""
    radio_closes: int
    """The last."""
    dead_zone: int
    strict: int
    """The ruling on tasks that share a trick."""
    has_goals: int
    passing_places: int

    result: int
    phase: int
    actor: int
    to_pass: int
    """The seats that have yet to choose a card in distress."""
    voices: int
    """The seats that may still use the radio."""
    asked: int
    """Those of them that have let the coming trick go by."""

    free: int
    """The tasks that are still to be drafted."""
    owned: Annotated[Array, MOST_SEATS]
    """Each seat's open tasks."""
    tasks: int
    """All the open tasks that have an owner."""
    done: int
    """How many tasks are done."""
    tokens: Annotated[Array, len(TOKENS)]
    """The task that carries each token, as a set."""
    early: int
    """The tasks that it is too early to do alone."""

    number: int
    """Of the trick that is under way or comes next, from 1."""
    leader: int
    placed: int
    """How many cards it has."""
    trick: int
    led: int
    best: int
    winner: int
    cards: Annotated[Array, MOST_SEATS]
    """What each seat has played to it, as a set."""
    unplayed: int

    holds: Annotated[Array, MOST_SEATS]
    """What everyone has been shown of each seat's cards. This and the next keep played cards."""
    may_hold: Annotated[Array, MOST_SEATS]
    aims: Annotated[Array, MOST_SEATS]
    """The cards that goals want each seat to win."""
    stakes: Annotated[Array, (MOST_SEATS, len(DEEDS), len(LEVELS))]
    """The cards with which each deed is good or bad for each seat."""


@record
class Hands:
    """One deal of the hidden cards, and the luck that is still to come."""

    held: Annotated[Array, MOST_SEATS]
    """For JARVIS, the face-up cards."""
    face_down: int
    covering: int
    given: Annotated[Array, MOST_SEATS]
    """What each seat is about to pass or to lose in the exchange."""
    luck: int


@compiled
def suit_of(card: int) -> int:
    return 0x1FF << card // 9 * 9 & ALL_CARDS


@compiled
def above(card: int) -> int:
    """The higher cards of its suit."""
    return suit_of(card) & -2 << card


@compiled
def below(card: int) -> int:
    return suit_of(card) & (1 << card) - 1


@compiled
def stronger(card: int) -> int:
    """The cards that take a trick from this one."""
    return (suit_of(card) | ROCKETS) & -2 << card


@compiled
def left_of(position: Position, seat: int, places: int) -> int:
    """The seat so many places clockwise, up to once round."""
    seat += places
    return seat - position.seats if seat >= position.seats else seat


@compiled
def roll(hands: Hands, sides: int) -> int:
    """A number below `sides`, from Knuth's linear congruential generator."""
    hands.luck = hands.luck * 6364136223846793005 + 1442695040888963407
    return (hands.luck >> 33 & 0x7FFFFFFF) * sides >> 31


@compiled
def one_of(hands: Hands, cards: int) -> int:
    """One of some cards at random, as a set."""
    for _ in range(roll(hands, size_of(cards))):
        cards &= cards - 1
    return 1 << lowest(cards) if cards else 0
