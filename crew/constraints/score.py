"""What the tricks so far have made public: all that the verdict needs to remember."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from crew.constraints.rules import Check
from crew.constraints.sets import Cards, Choice, Number
from crew.logic import Term
from crew.model.cards import Card

Tally: TypeAlias = Mapping[int | Card, Term]
"""The tricks, by number, or the cards that a goal has counted."""


@dataclass(frozen=True, slots=True)
class Score:
    """The score after `tricks_played` tricks."""

    tricks_played: int
    played: Cards
    tricks_won: tuple[Number, ...]
    """For each seat, in steps: at least 1, at least 2, and so on."""
    done: Choice
    """Which tasks are done."""
    tasks_over: Term
    """Some trick has ended with every task done."""
    tallies: Mapping[str, tuple[Tally, ...]]
    """For each goal that counts, a tally for each of its `counts.counters`."""


class Standing(NamedTuple):
    """How one task, token or goal stands after a trick: it is lost if a check fails."""

    checks: list[Check]
    safe: Term
