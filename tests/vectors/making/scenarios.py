"""What a game must show, said in the terms of the constraints."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations, product
from typing import NamedTuple

from crew.constraints import Outcome, Part, Search
from crew.constraints.sets import overlap, same
from crew.logic import Term, all_of, and_, any_of, none_of
from crew.model.cards import Card
from crew.model.record import Result
from crew.model.tasks import Token


class Events:
    """A whole deal that is still to be played. Tasks go by their place in drawing order."""

    def __init__(self, search: Search) -> None:
        self.setup, self.tricks, self.outcome = search.setup, search.tricks, search.outcome
        self._when = [
            [overlap(task.card, trick.cards) for trick in self.tricks] for task in self.setup.tasks
        ]

    def all_kept_but(self, *excused: Part) -> Term:
        """Every other task, token and goal is met when the last trick is over."""
        return all_of(met for part, met in self.outcome.parts.items() if part not in excused)

    def won_with_tokens(self, tokens: Mapping[int, Token | None]) -> Term:
        """The game would be won if these tasks had other tokens."""
        tasks = list(self.setup.tasks)
        for task, token in tokens.items():
            tasks[task] = tasks[task]._replace(token={token: True} if token else {})
        return Outcome(replace(self.setup, tasks=tuple(tasks)), self.tricks).won

    def won_with_owner(self, task: int, places: int) -> Term:
        """The game would be won if a task belonged to the seat so many places to the left."""
        tasks = list(self.setup.tasks)
        owner = tasks[task].owner
        tasks[task] = tasks[task]._replace(owner=owner[-places:] + owner[:-places])
        return Outcome(replace(self.setup, tasks=tuple(tasks)), self.tricks).won

    def falls_in(self, task: int, trick: int) -> Term:
        """The task's card is played in this trick, counted from 1."""
        return self._when[task][trick - 1]

    def left_over(self, task: int) -> Term:
        """The task's card is never played."""
        return none_of(self._when[task])

    def together(self, one: int, other: int) -> Term:
        """The cards of two tasks are played in one trick."""
        return same(self._when[one], self._when[other])

    def before(self, early: int, late: int) -> Term:
        """One task's card is played in an earlier trick than the other's."""
        earlier = self._when[early]
        return any_of(and_(now, any_of(earlier[:n])) for n, now in enumerate(self._when[late]))

    def in_one_trick(self, *tasks: int) -> Term:
        """The cards of these tasks are played in one trick, in this order."""
        seats, cards = self.setup.table.seats, [self.setup.tasks[task].card for task in tasks]

        def ways() -> Iterator[Term]:
            for trick in self.tricks:
                plays = [[overlap(card, played) for played in trick.plays] for card in cards]
                for leader, turns in product(range(seats), combinations(range(seats), len(tasks))):
                    in_turn = zip(plays, turns, strict=True)
                    played = (by[(leader + turn) % seats] for by, turn in in_turn)
                    yield all_of([trick.leader[leader], *played])

        return any_of(ways())

    def played(self, card: Card) -> Term:
        """The card is in some trick."""
        return any_of(trick.cards.get(card, False) for trick in self.tricks)

    def wins(self, card: Card) -> Term:
        """The card wins some trick."""
        return any_of(trick.best.get(card, False) for trick in self.tricks)


class Scenario(NamedTuple):
    """A game that is wanted. A won one obeys its clause, and a lost one breaks it."""

    name: str
    result: Result
    clause: str | None
    """None for a loss that may break any."""
    point: str
    conditions: Callable[[Events], Sequence[Term]]
    sharing: tuple[int, ...] = ()
    """The tasks that may share a trick. Otherwise one with a token has its trick to itself."""
    one_owner: bool = False
    """Whether one seat owns every task, because the mission's own way gives nobody enough."""
    as_position: bool = True
    """Whether owners and roles are given, or settled by the game's first moves."""
