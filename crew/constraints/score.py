"""What the tricks so far have made public: all that the verdict needs to remember."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from crew.constraints.rules import Check
from crew.constraints.sets import Cards, Choice
from crew.logic import Term
from crew.model.cards import Card
from crew.model.goals import Tally

Counted: TypeAlias = Mapping[int | Card, Term]
"""The tricks, by number, or the cards that a tally has counted."""


class Standing(NamedTuple):
    """How one task, token or goal stands after a trick: it is lost if a check fails."""

    checks: Sequence[Check] = ()
    safe: Term = False
    parts: tuple["Standing", ...] = ()
    """How the claims stand that a goal combines."""


@dataclass(frozen=True, slots=True)
class Score:
    """The score after `tricks_played` tricks."""

    tricks_played: int
    played: Cards
    done: Choice
    """Which tasks are done."""
    tasks_over: Term
    """Some trick has ended with every task done."""
    tallies: Mapping[Tally, Counted]
    goals: Mapping[str, Standing]
    """How each goal stands, by its id."""
