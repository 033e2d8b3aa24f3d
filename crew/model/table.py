"""What is agreed before the cards are dealt."""

from dataclasses import dataclass
from functools import cached_property
from typing import Final, Literal, Self, TypeAlias

from crew.model.cards import DECK, ROCKET, Card
from crew.model.clauses import states
from crew.model.goals import Goal, PlainClaim, Tally
from crew.model.mission import Mission
from crew.model.phrases import Unrolled, unrolled
from crew.model.rulings import Rulings

Variant: TypeAlias = Literal["standard", "challenge", "jarvis", "jarvis-challenge"]

CREW_SIZES: Final[dict[Variant, tuple[int, ...]]] = {
    "standard": (3, 4, 5),
    "challenge": (3,),
    "jarvis": (2,),
    "jarvis-challenge": (2,),
}
_WITH_JARVIS: Final = ("jarvis", "jarvis-challenge")
_CHALLENGES: Final = ("challenge", "jarvis-challenge")


@states("challenge.deck")
def deck_of(variant: Variant) -> tuple[Card, ...]:
    """The challenge is played without green and without rocket 1."""
    if variant in _CHALLENGES:
        return tuple(card for card in DECK if card.suit != "green" and card != "R1")
    return DECK


@dataclass(frozen=True)
class Table:
    """A mission, a crew and its rulings. Exhaustive checks use a smaller deck, with rocket 4."""

    mission: Mission
    seats: int
    variant: Variant = "standard"
    rulings: Rulings = Rulings()
    deck: tuple[Card, ...] = DECK

    @classmethod
    def of(
        cls,
        mission: Mission,
        players: int,
        variant: Variant | None = None,
        rulings: Rulings = Rulings(),
    ) -> Self:
        """The table for so many people. Two of them are joined by JARVIS."""
        variant = variant or ("jarvis" if players == 2 else "standard")
        return cls(mission, players + (variant in _WITH_JARVIS), variant, rulings, deck_of(variant))

    @property
    def has_jarvis(self) -> bool:
        """Whether one of the seats is JARVIS's."""
        return self.variant in _WITH_JARVIS

    @property
    def is_challenge(self) -> bool:
        """Whether the cards are those of the challenge."""
        return self.variant in _CHALLENGES

    @property
    def jarvis_columns(self) -> int:
        """How many pairs of cards JARVIS is dealt, if it plays."""
        return 5 if self.is_challenge else 7

    @property
    def players(self) -> int:
        """How many people play: JARVIS has a seat, but is not one of them."""
        return self.seats - self.has_jarvis

    @cached_property
    def tricks(self) -> int:
        """The number of tricks in a deal played to its end."""
        return len(self.deck) // self.seats

    @property
    def leftover(self) -> int:
        """How many cards are never played."""
        return len(self.deck) % self.seats

    @property
    def radio_closes(self) -> int:
        """The last trick before which a signal may be given."""
        return 1 if self.rulings.radio_timing == "first-trick" else self.tricks

    @cached_property
    def goals(self) -> tuple[Goal, ...]:
        """The mission's goals that are in force under these rulings."""
        return tuple(
            goal
            for goal in self.mission.goals
            if all(self.rulings[ruling] == value for ruling, value in goal.when)
        )

    def unrolled(self, goal: Goal) -> Unrolled:
        """A goal as it is judged at this table."""
        return unrolled(goal.claim, self.seats, self.tricks, self.deck)

    @cached_property
    def claims(self) -> tuple[PlainClaim, ...]:
        """What each of the `goals` asks at this table."""
        return tuple(self.unrolled(goal).claim for goal in self.goals)

    @cached_property
    def tallies(self) -> tuple[Tally, ...]:
        """Everything that the `goals` count, once each."""
        return tuple(dict.fromkeys(t for goal in self.goals for t in self.unrolled(goal).tallies))

    @property
    def task_count(self) -> int:
        """How many tasks are drawn."""
        return self.mission.tasks.drawn_for(self.seats)

    @cached_property
    def task_pile(self) -> tuple[Card, ...]:
        """The task cards that are shuffled for drawing."""
        named = self.mission.tasks.drawn_from
        return tuple(c for c in self.deck if c.suit != ROCKET and (not named or c in named.cards))
