"""Any tricks and any set-up, for theorems about the verdict.

The verdict reads public facts alone, so its theorems need no hands. They hold for all tricks that
pass `all_sound` and `comes_up_once`, and all set-ups that pass `is_settled`. Other theorems show
that real ones do.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from crew.constraints import Outcome, SetUp, Trick
from crew.constraints.deal import drawn_from_pile
from crew.constraints.free import free_setup
from crew.constraints.sets import Cards, overlap, same, union, within
from crew.constraints.state import Task
from crew.logic import Term, Var, all_of, and_, at_most, exactly, not_
from crew.model.cards import Card
from crew.model.phrases import cards_named
from crew.model.table import Table
from crew.model.tasks import TOKENS
from proofs.free import free_trick


class Game(NamedTuple):
    """Any deal played to its end, with the mission's verdict on it."""

    given: list[Term]
    setup: SetUp
    tricks: list[Trick]
    outcome: Outcome


def soundness(table: Table, trick: Trick, played: Cards, among: Iterable[Card]) -> dict[str, Term]:
    """What the verdict may assume of a trick. To say it of fewer cards is to assume less."""
    cards = {card: trick.cards[card] for card in among}
    best = {card: trick.best[card] for card in cards}
    return {
        "cards": all_of(
            [exactly(trick.winner, 1), within(best, cards), not_(overlap(cards, played))]
        ),
        "best": at_most(best.values(), 1),
        "size": at_most(cards.values(), table.seats),
    }


def is_settled(setup: SetUp) -> Term:
    """What the verdict may assume of the set-up: one seat for each task and each role."""
    seats = [setup.commander, *setup.roles.values(), *(task.owner for task in setup.tasks)]
    return all_of(exactly(seat, 1) for seat in seats)


def tokens_are_laid(tasks: Sequence[Task]) -> Term:
    """No task has two tokens, and no token is on two tasks."""
    once = (at_most((task.token.get(token, False) for task in tasks), 1) for token in TOKENS)
    return all_of([*once, *(at_most(task.token.values(), 1) for task in tasks)])


def any_tokens(tasks: Sequence[Task]) -> tuple[tuple[Task, ...], list[Term]]:
    """The same tasks with any of the ten tokens laid in any way, and the premise that says so."""
    laid = tuple(
        task._replace(token={token: Var(f"token({place}, {token})") for token in TOKENS})
        for place, task in enumerate(tasks)
    )
    return laid, [tokens_are_laid(laid)]


def won_by_owner(task: Task, trick: Trick) -> Term:
    """The task's owner wins this trick, which holds its card."""
    return and_(overlap(task.card, trick.cards), same(task.owner, trick.winner))


def any_tricks(table: Table) -> list[Trick]:
    """A whole deal's tricks, of which nothing is assumed. They hold only cards of the deck."""
    return [free_trick(table, number) for number in range(1, table.tricks + 1)]


def all_sound(table: Table, tricks: Sequence[Trick], among: Sequence[Card]) -> Term:
    """Each trick is sound, after those before it."""
    before: list[Cards] = [{}]
    for trick in tricks:
        before.append(union([before[-1], trick.cards]))
    steps = zip(tricks, before, strict=False)
    return all_of(part for step in steps for part in soundness(table, *step, among).values())


def comes_up_once(task: Task, tricks: Sequence[Trick]) -> Term:
    """The task's card is in one trick at most."""
    return at_most((overlap(task.card, trick.cards) for trick in tricks), 1)


def any_game(table: Table) -> Game:
    """Any sound tricks, for any settled set-up."""
    setup, tricks = free_setup(table), any_tricks(table)
    given = [
        is_settled(setup),
        drawn_from_pile(table, [task.card for task in setup.tasks]),
        all_sound(table, tricks, _named_by_goals(table)),
        *(comes_up_once(task, tricks) for task in setup.tasks),
    ]
    return Game(given, setup, tricks, Outcome(setup, tricks))


def _named_by_goals(table: Table) -> Sequence[Card]:
    return [card for card in table.deck if any(card in each for each in cards_named(table.claims))]
