"""A mission, as its file describes it."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple, TypeAlias, get_args

from crew.model.cards import Card
from crew.model.goals import Goal, NamedCards
from crew.model.tasks import Token

Picker: TypeAlias = Literal["commander-picks", "commander-picks-other", "crew-picks"]
Drafting: TypeAlias = Literal["draft", "draft-not-commander"]
Assignment: TypeAlias = Literal["draft", "decision", "distribution", "random"]
TokenMove: TypeAlias = Literal["swap", "shift"]
Bidding: TypeAlias = Literal["own", "left-neighbour"]
BidWay: TypeAlias = Literal["open", "secret", "by-the-others"]


@dataclass(frozen=True, slots=True)
class LeftOf:
    """The role falls to the player on the left of whoever holds this card."""

    card: Card
    places: int = 1
    """With 0 it falls to the holder."""

    def __str__(self) -> str:
        return f"{'left' if self.places else 'holder'}-of {self.card}"


@dataclass(frozen=True, slots=True)
class Role:
    """A part that one seat takes, and how that seat is found."""

    name: str
    filled_by: Picker | Drafting | LeftOf

    @property
    def is_picked(self) -> bool:
        """Whether the commander or the crew chooses a seat for it."""
        return self.filled_by in get_args(Picker)

    @property
    def is_drafted(self) -> bool:
        """Whether a seat takes it in its turn, as it would take a task."""
        return self.filled_by in get_args(Drafting)


class RoleBid(NamedTuple):
    """A number of tricks that is named for a role or the commander, by that seat or the others."""

    role: str
    way: BidWay


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskRules:
    """Which tasks are drawn, and how they find their owners."""

    count: int | tuple[int, int, int] = 0
    """One number, or one each for three, four and five seats."""
    per_player: bool = False
    """Whether `count` tasks are drawn for each seat, JARVIS's included."""
    tokens: tuple[Token, ...] = ()
    assign: Assignment = "draft"
    drawn_from: NamedCards | None = None
    one_colour: bool = False
    move_tokens: TokenMove | None = None
    """Only with a draft."""
    hand_over: bool = False
    """Whether five players may hand over a task."""

    def drawn_for(self, seats: int) -> int:
        """How many tasks are drawn for a table of so many seats."""
        count = self.count if isinstance(self.count, int) else self.count[seats - 3]
        return count * (seats if self.per_player else 1)


@dataclass(frozen=True, slots=True, kw_only=True)
class RadioRules:
    """What hinders the radio."""

    dead_zone: bool = False
    from_trick: int = 1
    silent: str | None = None
    """A role, `commander`, or the whole `crew`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    """What the crew must do. The logbook's missions and a designer's are alike."""

    title: str = ""
    story: str = ""
    credit: str = ""
    players: tuple[int, ...] | None = None
    answers: tuple[str, ...] = ()
    """What may be said before the picked roles are filled."""
    redeal: tuple[NamedCards, ...] = ()
    """The cards are dealt again if a hand has every card of one of these sets."""
    bids: Bidding | None = None
    role_bids: tuple[RoleBid, ...] = ()
    """In the order of bidding. Only a mission without `bids` has them."""
    roles: tuple[Role, ...] = ()
    tasks: TaskRules = TaskRules()
    radio: RadioRules = RadioRules()
    exchange_after: int | None = None
    """The trick, 1 to 6, after which everyone draws a card from their right neighbour."""
    goals: tuple[Goal, ...] = ()
    number: int | None = field(default=None, compare=False)
    """A label: the mission's place in the logbook. No rule depends on it."""
    name: str | None = field(default=None, compare=False)
    """A label too: the mission's name in the library."""
