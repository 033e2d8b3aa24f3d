"""The goals that steer a play: the mission's own, or ones that differ by a card or a trick."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from crew.model.cards import Card, in_order
from crew.model.goals import (
    CardSet,
    Count,
    CountCards,
    CountTricks,
    Each,
    Goal,
    MaxLead,
    NamedCards,
    TaskCards,
    WinInOrder,
)
from crew.model.mission import TaskRules
from crew.model.record import Start
from crew.model.table import Table


def guide(start: Start, goals: list[Goal]) -> Start:
    """The same deal without tasks, under other goals, and open until its last trick."""
    lasting = CountTricks(id="every trick is played", at_least=start.table.tricks)
    goals = [
        replace(goal, until_tasks_done=False) if isinstance(goal, Count) else goal for goal in goals
    ]
    mission = replace(start.table.mission, tasks=TaskRules(), goals=(*goals, lasting))
    return replace(start, table=replace(start.table, mission=mission), tasks=())


def _sets(goal: Goal) -> Iterator[NamedCards | TaskCards]:
    if isinstance(goal, CountTricks):
        yield from filter(None, (goal.won_with, goal.led_with, goal.containing))
    elif isinstance(goal, CountCards) and goal.of:
        yield goal.of


def about_tasks(goal: Goal) -> bool:
    """Such a goal cannot steer a play for which the tasks are not yet drawn."""
    owners = isinstance(goal, Count) and goal.winner == Each(owners_only=True)
    return owners or any(isinstance(cards, TaskCards) for cards in _sets(goal))


def spare_cards(goal: Goal) -> list[Card]:
    """The cards whose staying unplayed could be the only thing that decides a goal."""
    if isinstance(goal, WinInOrder):
        return list(goal.cards[-1:])
    return [card for cards in _sets(goal) if isinstance(cards, NamedCards) for card in cards.cards]


def without_card(goal: Goal, card: Card) -> Goal:
    """The goal as it would be if it did not ask for this card."""

    def less(cards: CardSet | None) -> CardSet | None:
        return (
            NamedCards(in_order(cards.cards - {card})) if isinstance(cards, NamedCards) else cards
        )

    if isinstance(goal, WinInOrder):
        return replace(goal, cards=tuple(other for other in goal.cards if other != card))
    if isinstance(goal, CountTricks):
        return replace(goal, won_with=less(goal.won_with))
    return replace(goal, of=less(goal.of)) if isinstance(goal, CountCards) else goal


def just_missed(goal: Goal, table: Table, chance: Random) -> list[Goal]:
    """A goal whose wins miss this one by a card or a trick, if there is a simple one."""
    if isinstance(goal, MaxLead):
        return [replace(goal, gap=goal.gap + 1)]
    if isinstance(goal, WinInOrder):
        cards, place = list(goal.cards), chance.randrange(len(goal.cards))
        moved = cards.pop(place)
        if place and chance.random() < 0.6:
            cards.insert(place - 1, moved)
        return [replace(goal, cards=tuple(cards))]
    counted = goal.of if isinstance(goal, CountCards) else goal.won_with
    every = len(counted.cards.intersection(table.deck)) if isinstance(counted, NamedCards) else 0
    least = every if goal.at_least == "all" else goal.at_least
    misses = [least - 1] if isinstance(least, int) and least else []
    at = goal.at if isinstance(goal, CountTricks) else None
    if isinstance(goal.at_most, int) and not (at and len(at) <= goal.at_most):
        misses.append(goal.at_most + 1)
    if not misses:
        return []
    count = chance.choice(misses)
    return [replace(goal, at_least=count, at_most=count)]
