"""Each kind of goal, read twice: early, after any trick, and late, over a whole deal."""

from collections.abc import Sequence
from itertools import pairwise, permutations
from typing import assert_never

from crew.constraints import counts
from crew.constraints.deal import in_deck, tricks_to_come
from crew.constraints.rules import condition, definition
from crew.constraints.score import Score, Standing
from crew.constraints.sets import Cards, Number, no_more, only_if, union
from crew.constraints.state import SetUp, Trick
from crew.constraints.tasks import done_in
from crew.logic import Term, all_of, and_, any_of, at_most, implies, not_
from crew.model.cards import Card
from crew.model.goals import Count, CountCards, CountTricks, Goal, MaxLead, WinInOrder


@condition("goal.order")
def wins_in_turn(cards: Sequence[Card], played: Cards, trick: Trick) -> Term:
    """A listed card wins the trick that it is in, and no earlier one is still unplayed."""
    return all_of(
        implies(
            trick.cards.get(card, False),
            all_of([trick.best.get(card, False), *(played.get(c, False) for c in cards[:place])]),
        )
        for place, card in enumerate(cards)
    )


@condition("goal.order")
def a_trick_left_for_each(cards: Sequence[Card], played: Cards, tricks_left: int) -> Term:
    """No more listed cards are unplayed than tricks remain."""
    return at_most((not_(played.get(card, False)) for card in cards), tricks_left)


@condition("goal.balance")
def is_balanced(tricks_won: Sequence[Number], gap: int) -> Term:
    """No seat has won more than `gap` tricks more than another."""
    return _gap_at_most(tricks_won, gap)


@definition("verdict.won")
def stays_balanced(tricks_won: Sequence[Number], gap: int, tricks_left: int) -> Term:
    """The gap would be within its bound even if one seat won every remaining trick."""
    return gap >= tricks_left and _gap_at_most(tricks_won, gap - tricks_left)


def goal_standing(goal: Goal, setup: SetUp, score: Score, trick: Trick) -> Standing:
    """The early reading: how a goal stands with this score, which includes this trick."""
    tricks_left = len(tricks_to_come(setup.table, score.tricks_played))
    match goal:
        case CountTricks() | CountCards():
            return counts.count_standing(goal, setup, score)
        case WinInOrder():
            cards = in_deck(setup.table, goal.cards)
            checks = [
                wins_in_turn.check(cards, score.played, trick),
                a_trick_left_for_each.check(cards, score.played, tricks_left),
            ]
            return Standing(checks, all_of(score.played.get(card, False) for card in cards))
        case MaxLead():
            safe = stays_balanced(score.tricks_won, goal.gap, tricks_left)
            return Standing([is_balanced.check(score.tricks_won, goal.gap)], safe)
        case _:
            assert_never(goal)


def meets(goal: Goal, setup: SetUp, tricks: Sequence[Trick]) -> Term:
    """The late reading: a deal that was played to its end meets the goal."""
    match goal:
        case CountTricks() | CountCards():
            counters = counts.counters(goal, setup)
            return all_of(_within_bounds(goal, setup, counter, tricks) for counter in counters)
        case WinInOrder():
            cards = in_deck(setup.table, goal.cards)
            wins = [[trick.best.get(card, False) for trick in tricks] for card in cards]
            in_order = (
                implies(wins_now, any_of(earlier[:number]))
                for earlier, later in pairwise(wins)
                for number, wins_now in enumerate(later)
            )
            return all_of([*map(any_of, wins), *in_order])
        case MaxLead():
            wins = [[trick.winner[seat] for trick in tricks] for seat in range(setup.table.seats)]
            return all_of(
                no_more(ahead[:played], [*behind[:played], *[True] * goal.gap])
                for played in range(goal.gap + 1, len(tricks) + 1)
                for ahead, behind in permutations(wins, 2)
            )
        case _:
            assert_never(goal)


def count_over(
    goal: Count, setup: SetUp, counter: counts.Counter, tricks: Sequence[Trick]
) -> list[Number]:
    """What a goal counts in these tricks, the first of the deal: a number for each of its runs."""
    added = []
    for number, trick in enumerate(tricks, 1):
        done = (any_of(done_in(task, t) for t in tricks[: number - 1]) for task in setup.tasks)
        lapsed = counts.has_lapsed(goal, and_(number > 1, all_of(done)))
        added.append(only_if(not_(lapsed), counts.counted_in(goal, setup, counter, number, trick)))
    tally = union(added)
    return [counts.count_in(tally, run) for run in counts.runs(goal, setup.table)]


def _within_bounds(
    goal: Count, setup: SetUp, counter: counts.Counter, tricks: Sequence[Trick]
) -> Term:
    lower, upper = counts.bounds(goal, setup, counter)
    by_run = [
        and_(no_more(lower, count), upper is None or no_more(count, upper))
        for count in count_over(goal, setup, counter, tricks)
    ]
    return implies(counter.bound, any_of(by_run) if counts.needs_one_run(goal) else all_of(by_run))


def _gap_at_most(tricks_won: Sequence[Number], gap: int) -> Term:
    """If some seat has won k + `gap` tricks, every seat has won k."""
    steps = list(zip(*tricks_won, strict=True))
    pairs = zip(steps[gap:], steps, strict=False)
    return all_of(implies(any_of(high), all_of(low)) for high, low in pairs)
