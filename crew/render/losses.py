"""How a goal was lost, as a player would tell it: from the finished tricks, and the bids."""

from typing import Final

from crew.engine import State, tallies
from crew.model.cards import Card, in_order
from crew.model.goals import (
    AfterEveryTrick,
    BidFor,
    BidOf,
    Bound,
    CardsWon,
    Goal,
    SeatBySeat,
    Tally,
)
from crew.model.phrases import found_in
from crew.model.wording import listed
from crew.render.breaches import Breach, breaches
from crew.render.deeds import Deed
from crew.render.figures import after, as_decided, figure, so_far
from crew.render.happenings import happened, played, took
from crew.render.names import capitalised
from crew.render.scores import score, scores, what_is_left, whose
from crew.render.shortfalls import needed, not_enough_for_all, too_few

_NO_OTHER_WAY: Final = "no other way to meet the goal is left"


def how_it_was_lost(state: State, goal: Goal) -> str:
    """What happened to the goal that a verdict names.

    Of several ways to meet it, one is told that failed last, and never one with a secret bid.
    """
    state = as_decided(state)
    found = list(breaches(state, goal))
    if found[0].is_a_choice:
        public = [breach for breach in found if not _reads_a_secret(state, breach)]
        cited = [breach for breach in public if breach.rule == state.verdict.rule]
        told = _told(state, (cited or public)[0]) if public else [happened(state, ())]
        told.append(_NO_OTHER_WAY)
    else:
        told = _told(state, found[0])
    return " ".join(f"{capitalised(each)}." for each in told)


def _reads_a_secret(state: State, breach: Breach) -> bool:
    secret = {role for role, way in state.table.mission.role_bids if way == "secret"}
    return any(bid.role.role in secret for bid in found_in(breach.claim, BidOf))


def _told(state: State, breach: Breach) -> list[str]:
    claim, bound, (high, low) = breach.claim, breach.bound, breach.sides
    if isinstance(claim, SeatBySeat):
        return [not_enough_for_all(state, claim)]
    assert bound is not None
    if low and breach.is_cut_short(state):
        ended = "the last task is done" if state.tasks else "there is no task to wait for"
        if high:
            return [f"{ended}, and {scores(state, low, high)}"]
        return [f"{ended}, and {score(state, low)}{needed(state, low, bound, 'needed')}"]
    if high and low and isinstance(claim, AfterEveryTrick):
        return [scores(state, high, low)]
    if high and low:
        return [f"{scores(state, low, high)}, and {what_is_left(state, low)}"]
    return _too_many(state, high, bound) if high else too_few(state, claim.tally, bound)


def _too_many(state: State, tally: Tally, bound: Bound) -> list[str]:
    """The trick that was one too many, and unless none was allowed, those before it."""
    if isinstance(tally, CardsWon):
        event = took(state, played(state, tally.cards), tally.tests)
    else:
        event = happened(state, tally.tests)
    limit = figure(state, bound).so_far
    if isinstance(bound, BidFor | BidOf):
        over = f"the bid was {limit}"
    elif limit:
        over = f"only {limit} {'is' if limit == 1 else 'are'} allowed"
    else:
        return [event]
    for_whom = f" for {whose(state, tally)}" if Deed.of(tally).seats else ""
    total = f"that makes {so_far(state, tally)}{for_whom}, and {over}"
    earlier = _earlier(state, tally)
    return [event, f"with {earlier}, {total}" if earlier else total]


def _earlier(state: State, tally: Tally) -> str:
    """`tricks 1 and 3`, `P1 and P7`: what a tally took in before the last trick."""
    numbers, cards, count = list[int](), list[Card](), 0
    for number in range(1, len(state.tricks)):
        then = after(state, number)
        if (grown := tallies.counted(then, tally, count)) > count:
            numbers.append(number)
            cards += played(then, tally.cards) if isinstance(tally, CardsWon) else []
        count = grown
    if cards or not numbers:
        return listed(in_order(cards))
    return f"trick{'s' * (len(numbers) > 1)} {listed(numbers)}"
