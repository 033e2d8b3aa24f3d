"""The goals that steer a play: the mission's own, or ones that differ by a card or a trick."""

from dataclasses import replace
from random import Random

from crew.model.cards import Card, in_order
from crew.model.goals import (
    AtTheEnd,
    Goal,
    InOrder,
    NamedCards,
    Owners,
    Phrase,
    Rival,
    SizeOf,
    TaskCards,
    Tricks,
    UntilTasksDone,
)
from crew.model.mission import TaskRules
from crew.model.phrases import found_in, in_run, rewritten
from crew.model.record import Start
from crew.model.table import Table


def guide(start: Start, goals: list[Goal]) -> Start:
    """The same deal without tasks, under other goals, and open until its last trick."""
    to_the_end = Goal("every trick is played", AtTheEnd(Tricks(), start.table.tricks))
    mission = replace(start.table.mission, tasks=TaskRules(), goals=(*goals, to_the_end))
    return replace(start, table=replace(start.table, mission=mission), tasks=())


def lapsing_after(goal: Goal, tricks: int) -> Goal:
    """The goal as it would be if the last task were done in this trick."""

    def lapsing(phrase: Phrase) -> Phrase:
        if isinstance(phrase, UntilTasksDone):
            return in_run(phrase.claim, range(1, tricks + 1))
        return phrase

    return replace(goal, claim=rewritten(goal.claim, lapsing))


def about_tasks(goal: Goal) -> bool:
    """Such a goal cannot steer a play for which the tasks are not yet drawn."""
    return bool(found_in(goal.claim, TaskCards | Owners))


def without_card(goal: Goal, card: Card) -> Goal:
    """The goal as it would be if it did not name this card."""

    def less(phrase: Phrase) -> Phrase:
        if isinstance(phrase, InOrder):
            return replace(phrase, cards=tuple(other for other in phrase.cards if other != card))
        if isinstance(phrase, NamedCards):
            return NamedCards(in_order(phrase.cards - {card}))
        return phrase

    return Goal(goal.id, rewritten(goal.claim, less))


def just_missed(goal: Goal, table: Table, chance: Random) -> Goal:
    """A goal whose wins miss this one by a card or a trick, as far as a simple one does."""

    def number(bound: object) -> object:
        if isinstance(bound, SizeOf) and isinstance(bound.cards, NamedCards):
            return len(bound.cards.cards.intersection(table.deck))
        return bound

    def missed(phrase: Phrase) -> Phrase:
        match phrase:
            case Rival(tally, plus):
                return Rival(tally, plus + 1)
            case AtTheEnd(InOrder([*cards]) as tally) if len(cards) > 1 and chance.random() < 0.5:
                place = chance.randrange(1, len(cards))
                cards.insert(place - 1, cards.pop(place))
                return replace(phrase, tally=replace(tally, cards=tuple(cards)))
            case AtTheEnd(tally, least, most):
                misses = ((number(least), -1), (most, 1))
                counts = [n + by for n, by in misses if isinstance(n, int) and n + by >= 0]
                if isinstance(tally, InOrder):
                    return AtTheEnd(tally, *counts[:1])
                return AtTheEnd(tally, *[chance.choice(counts)] * 2) if counts else AtTheEnd(tally)
        return phrase

    return Goal(goal.id, rewritten(goal.claim, missed))
