"""A tally and its bounds in words: who must win, or lead, how many of what."""

from collections.abc import Sequence
from dataclasses import replace
from typing import assert_never

from crew.model.goals import (
    AfterEveryTrick,
    AllCards,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    CardSet,
    CardsWon,
    InOrder,
    Member,
    NamedCards,
    NotAt,
    Rival,
    Seats,
    SizeOf,
    Tally,
    Test,
    TrickNumber,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.phrases import found_in
from crew.render import tallies
from crew.render.deeds import Clause, Deed, Modal, things, without
from crew.render.differences import difference
from crew.render.names import all_of, is_out_of_the_game, one_by_one, one_of
from crew.render.scene import Scene


def is_all(bound: Bound | None, tally: Tally) -> bool:
    """Whether a bound is one for each card that the tally is about, which it can never pass."""
    if not isinstance(bound, SizeOf):
        return False
    match tally:
        case Tricks(tests):
            return WonWith(bound.cards) in tests
        case CardsWon(cards):
            return cards == bound.cards
        case InOrder(order):
            return NamedCards(order) == bound.cards
        case _:
            assert_never(tally)


def comparison(claim: AtTheEnd | AfterEveryTrick, scene: Scene) -> Clause:
    """Of two bounds that differ, both must be numbers."""
    deed = Deed.of(claim.tally)
    if isinstance(claim, AfterEveryTrick):
        rival, lead = Deed.of(claim.at_most.tally), claim.at_most.plus - claim.spare
        return difference(deed, rival, None, lead, scene, so_far=True).opened("after every trick")
    least, most = claim.at_least, claim.at_most
    if isinstance(least, int) and isinstance(most, int | None):
        return _in_numbers(deed, least, most, scene)
    bound = least if most is None else most
    if isinstance(bound, Rival):
        low, high = (bound.plus if side == bound else None for side in (least, most))
        return difference(deed, Deed.of(bound.tally), low, high, scene)
    if isinstance(bound, SizeOf) and is_all(least, deed.tally):
        return _all(deed, bound.cards, scene)
    assert not isinstance(bound, int)
    times, deed = deed.times, deed.without(deed.times)
    amount = f"{tallies.as_many(least, most)} {things(deed, scene)} as {_given(bound, deed, scene)}"
    said = deed.said("may" if least == 0 else "must", f"{deed.verb} {amount}", scene)
    return said.opened(*tallies.counting(times, scene))


def _given(bound: SizeOf | BidFor | BidOf, deed: Deed, scene: Scene) -> str:
    """What follows "as many as"."""
    if isinstance(bound, SizeOf):
        return f"there are {tallies.cards_compared(bound.cards, scene)} in the game"
    mission = scene.tables[0].mission
    seat = bound.seat if isinstance(bound, BidFor) else bound.role
    if seat != deed.seats:
        return f"were bid for {scene.together(seat)}"
    if len(mission.role_bids) > 1:
        return "were bid for that role"
    is_own = mission.bids == "own" or any(bid.way != "by-the-others" for bid in mission.role_bids)
    return "they bid" if is_own else "were bid for them"


# --- Against numbers ---


def _in_numbers(deed: Deed, least: int, most: int | None, scene: Scene) -> Clause:
    match deed.tally:
        case Tricks():
            return _tricks(deed, least, most, scene)
        case CardsWon(cards):
            return _cards(deed, cards, least, most, scene)
        case InOrder():
            what = things(deed, scene)
            return deed.said("must", f"win {tallies.so_many(least, most)} {what}", scene)
        case _:
            assert_never(deed.tally)


def _cards(deed: Deed, cards: CardSet, least: int, most: int | None, scene: Scene) -> Clause:
    """Several tricks are set apart, since "2 cards in tricks 1 and 2" could be 2 in each."""
    match deed.tests:
        case [At(tricks)] if tallies.is_one_trick(tricks) or {*tricks} < tallies.HALVES:
            apart: Sequence[Test] = ()
        case _:
            apart = deed.times
    is_one = one_by_one(cards, scene.deck) == 1
    where = tallies.won_in(without(deed.tests, apart), scene, plural=not is_one)
    named = all_of(cards, scene.deck)
    if is_one and (least, most) in ((0, 0), (1, 1), (1, None)):
        said = deed.said("must" if least else "must not", f"win {named}{where}", scene)
    else:
        amount = tallies.cards_counted(cards, least, most, scene)
        amount = f"none of {named}" if least == most == 0 and cards != AllCards() else amount
        said = deed.said("may" if least == 0 != most else "must", f"win {amount}{where}", scene)
    return said.opened(*tallies.counting(apart, scene))


def _tricks(deed: Deed, least: int, most: int | None, scene: Scene) -> Clause:
    """Which tricks count is said apart wherever it could be taken for "the first such"."""
    times, deed = deed.times, deed.without(deed.times)
    named = times[0].tricks if len(times) == 1 and isinstance(times[0], At) else ()
    if least == len(named) > 0 and (most is None or most >= least) and _all_count(named, scene):
        return _named_tricks(deed, named, scene)
    if deed.seats and not deed.tests and least == most == 0 and tallies.is_one_trick(named):
        return deed.said("must not", f"{deed.verb} {tallies.trick_numbers(named)}", scene)
    if least == most == 0 and len(deed.tests) == 1 and (needed := tallies.lacking(deed.tests[0])):
        return _only_with(needed, deed, scene).opened(*tallies.counting(times, scene))
    is_bare = not deed.tests or (not deed.seats and tallies.is_one_fact(deed.tests, scene))
    plural = not tallies.is_one(least, most)
    modal: Modal = "must" if least else "may"
    number = tallies.so_many(least, most)
    if deed.seats and least == most == 0:
        with_a_card = deed.verb == "lead" or 0 < len(deed.means) < len(deed.tests)
        modal, number = (
            ("must not", "a" if deed.tests else "any") if with_a_card else ("must", "no")
        )
    elif deed.seats and (least, most) == (1, None) and (deed.tests or times):
        number = "a"
    tricks = f"{number} trick{'s' * plural}"
    if is_bare and (some := tallies.some_of(named)):
        amount = "any" if modal == "must not" else tallies.how_many(least, most)
        tricks, times = f"{amount} of {some}", []
    elif is_bare and len(times) == 1 and (isinstance(times[0], NotAt) or _is_a_half(named)):
        tricks, times = tallies.such(tricks, times, scene, plural), []
    return _done_to(tricks, deed, modal, scene, plural).opened(*tallies.counting(times, scene))


def _only_with(cards: CardSet, deed: Deed, scene: Scene) -> Clause:
    """That no trick holds none of these cards, without the two negatives."""
    card = one_of(cards, scene.deck)
    if deed.seats is None:
        return Clause("every trick", "must", f"hold {card}")
    return deed.said("may", f"{deed.verb} only tricks containing {card}", scene)


def _is_a_half(named: Sequence[TrickNumber]) -> bool:
    return len(named) == 1 and named[0] in tallies.HALVES


def _done_to(
    tricks: str,
    deed: Deed,
    modal: Modal,
    scene: Scene,
    plural: bool,
    each: str = "",
) -> Clause:
    """Some seats win or lead such tricks. If any may, the tricks are the subject."""
    if deed.seats is None:
        asked, others = deed.tests[:1], deed.tests[1:]
        subject = tallies.such(tricks, others, scene, plural, bool(each))
        both = "both " * (not each and bool(asked) and not tallies.is_one_fact(asked, scene))
        rest = f"{both}{tallies.must(asked, scene)}"
        is_counted = plural and rest.startswith(("add", "hold", "both")) and rest[:7] != "hold a "
        return Clause(subject, modal, f"{each or 'each ' * is_counted}{rest}")
    others = without(deed.tests, deed.means)
    if isinstance(deed.seats, Member) and {*found_in(others, Seats)} == {deed.seats}:
        scene = replace(scene, they=deed.seats)
    done = f"{deed.verb} {tallies.such(tricks, others, scene, plural, bool(each))}"
    for test in deed.means:
        card = one_of(test.cards, scene.deck)
        done = f"use {card} to {done}" if others else f"{done} with {card}"
    return deed.said(modal, done, scene)


def _all_count(named: Sequence[TrickNumber], scene: Scene) -> bool:
    """Whether these are so many different tricks, at each table and in each count."""
    numbers = [n for n in named if isinstance(n, int)]
    room = min(table.tricks for table in scene.tables) - ("last" in named)
    return not scene.in_run and {*named} <= {*numbers, "last"} and max(numbers, default=0) <= room


def _named_tricks(deed: Deed, named: Sequence[TrickNumber], scene: Scene) -> Clause:
    """Every one of these tricks must count."""
    tricks, several = tallies.trick_numbers(named), len(named) > 1
    if deed.seats is None:
        return Clause(tricks, "must", "each " * several + tallies.must(deed.tests, scene))
    done = f"{deed.verb} {tricks}"
    for test in deed.means:
        card = one_of(test.cards, scene.deck)
        done = f"use {card} to {deed.verb} {'each of ' * several}{tricks}"
    if not (others := without(deed.tests, deed.means)):
        return deed.said("must", done, scene)
    also = f"{'each' if several else 'it'} must {tallies.must(others, scene)}"
    return deed.said("must", f"{done}, and {also}", scene)._replace(is_compound=True)


def in_a_row(tally: Tricks, length: int, wanted: bool, scene: Scene) -> Clause:
    """So many successive tricks must all count, or must never."""
    deed, row = Deed.of(tally), f"{length} tricks in a row"
    if deed.seats:
        return _done_to(row, deed, "must" if wanted else "must not", scene, True, "each ")
    if wanted:
        return Clause(f"at least {row}", "must", f"each {tallies.must(deed.tests, scene)}")
    return _done_to(f"no {row}", deed, "may", scene, True, "both " if length == 2 else "all ")


def _all(deed: Deed, cards: CardSet, scene: Scene) -> Clause:
    """Every card of a set counts. "All the pink cards in such tricks" would be fewer."""
    if is_out_of_the_game(cards, scene.deck):
        return Clause(f"this {'part' if scene.part else 'goal'} asks nothing")
    named, listed_cards = all_of(cards, scene.deck), one_by_one(cards, scene.deck)
    if isinstance(deed.tally, CardsWon):
        if listed_cards == 1:
            return _cards(deed, cards, 1, 1, scene)
        where = tallies.won_in(deed.tests, scene)
        won = f"win {'all of ' * (not listed_cards)}{named}" + f", and do so{where}" * bool(where)
        return deed.said("must", won, scene)._replace(is_compound=bool(where))
    times, tests = deed.times, without(deed.tally.tests, [WonWith(cards), *deed.times])
    each = "each of " * (listed_cards != 1) + named
    if isinstance(deed.tally, InOrder) and deed.seats and not deed.tests:
        order = ", in that order" * (listed_cards > 1)
        said = deed.said("must", f"win a trick with {each}{order}", scene)
        said = said._replace(is_compound=bool(order))
    elif isinstance(deed.tally, InOrder) or not deed.seats or deed.verb == "lead":
        won = f"win {tallies.such('a trick', tests, scene, False)}"
        is_order = isinstance(deed.tally, InOrder) and listed_cards > 1
        said = (
            Clause(named, "must", f"each {won}, in that order")
            if is_order
            else Clause(each, "must", won)
        )
    elif tests := without(tests, [WonBy(deed.seats)]):
        trick = tallies.such("a trick", tests, scene, False)
        said = deed.said("must", f"use {each} to win {trick}", scene)
    else:
        said = deed.said("must", f"win a trick with {each}", scene)
    return said.opened(*tallies.counting(times, scene))
