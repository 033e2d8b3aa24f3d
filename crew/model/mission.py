"""A mission, as its file describes it."""

from dataclasses import dataclass, field
from typing import Literal, TypeAlias

from crew.model.cards import Card
from crew.model.goals import Goal, NamedCards
from crew.model.tasks import Token

Picker: TypeAlias = Literal["commander-picks", "commander-picks-other", "crew-picks"]
Assignment: TypeAlias = Literal["draft", "decision", "distribution", "random"]
TokenMove: TypeAlias = Literal["swap", "shift"]
Bidding: TypeAlias = Literal["own", "left-neighbour"]


@dataclass(frozen=True, slots=True)
class LeftOf:
    """The role falls to the player on the left of whoever holds this card."""

    card: Card


@dataclass(frozen=True, slots=True)
class Role:
    """A part that one seat takes, and how that seat is found."""

    name: str
    filled_by: Picker | LeftOf


@dataclass(frozen=True, slots=True, kw_only=True)
class TaskRules:
    """Which tasks are drawn, and how they find their owners."""

    count: int = 0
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


@dataclass(frozen=True, slots=True, kw_only=True)
class RadioRules:
    """What hinders the radio."""

    dead_zone: bool = False
    from_trick: int = 1
    silent: str | None = None
    """A role, or `commander`."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Mission:
    """What the crew must do. The logbook's missions and a designer's are alike."""

    title: str = ""
    players: tuple[int, ...] | None = None
    answers: tuple[str, ...] = ()
    """What may be said before the picked roles are filled."""
    bids: Bidding | None = None
    roles: tuple[Role, ...] = ()
    tasks: TaskRules = TaskRules()
    radio: RadioRules = RadioRules()
    exchange_after: int | None = None
    """The trick, 1 to 6, after which everyone draws a card from their right neighbour."""
    goals: tuple[Goal, ...] = ()
    number: int | None = field(default=None, compare=False)
    """A label: the mission's place in the logbook. No rule depends on it."""
