"""Counting: the accounts of a game.

An account's numbers are sums over the tricks, so they are proved by induction: true of no tricks,
and kept by any one more. `totals_meaning` has the method.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count as numbered
from itertools import product
from typing import Any, Final, Literal, NamedTuple, TypeAlias, get_args

from crew.constraints import SetUp, Trick
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.free import free_setup
from crew.constraints.score import Counted
from crew.constraints.sets import (
    Cards,
    common,
    has_suit,
    no_more,
    one_card,
    only_if,
    overlap,
    same,
    some_cards,
    union,
    within,
)
from crew.constraints.state import Task
from crew.constraints.tallies import added, cards_in, passes
from crew.logic import Term, Var, all_of, and_, any_of, exactly, implies, not_, or_
from crew.model.cards import ROCKET, ROCKET_4, Card
from crew.model.goals import (
    AddingUpTo,
    AllCards,
    At,
    AtTheEnd,
    CardSet,
    CardsWon,
    Containing,
    EndedWith,
    Goal,
    InOrder,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    PlayedBy,
    SeatNumber,
    Tally,
    TaskCards,
    Test,
    Tricks,
    WonBy,
    WonWith,
)
from crew.model.mission import Mission
from crew.model.table import Table
from crew.model.tasks import TOKENS
from crew.shortcuts.counting import grouping
from crew.shortcuts.totals import TRUMPS, Totals, _Account
from proofs.fault import miswritten
from proofs.free import free_trick
from proofs.induction import Moment, invariant
from proofs.numbers import Whole, count, provided, unknown
from proofs.shortcuts.totals_meaning import Meant, any_sides, by_way_of, gains, is_sum, size
from proofs.tables import CHALLENGE, FIVE, FOUR, THREE
from proofs.theorem import Case, Cases, theorem
from proofs.topics.cards import cards_are_conserved
from proofs.topics.tricks import any_legal_trick, first_card

_Stage: TypeAlias = Literal["at first", "before", "after"]
_SETS: Final = tuple(map(TaskCards, TOKENS[:3]))
"""Under `_with_open_sets`, these are any sets of cards."""
_A, _B = Member("a"), Member("b")


class _Column(dict[Any, Whole]):
    """An account's number for each sort, and the cards that the trick adds to them."""

    def __init__(self, theirs: Term, cards: Cards) -> None:
        self.theirs, self.cards = theirs, cards


class _Step(NamedTuple):
    """One more trick, which has this number."""

    own: SetUp
    sides: Sequence[SetUp]
    trick: Trick
    first: Cards
    atoms: Sequence[frozenset[Card]] = ()
    number: int = 1
    periods: Sequence[frozenset[int]] = (frozenset([1]),)

    def keeps(self, true: Callable[["_Growing"], Term]) -> Term:
        """It is true of no tricks and, if it is true of some, with this one too."""
        at_first, before, after = (true(_Growing(self, stage)) for stage in get_args(_Stage))
        return and_(at_first, implies(before, after))

    def gain(self, tally: Tally, side: int, lapsing: bool = False) -> Whole:
        """What the trick adds to a tally."""
        setup, before = self.sides[side], _counted(tally, self)
        counts = [passes(test, setup, self.number, self.trick) for test in tally.tests]
        more = added(replace(tally, tests=()), setup, before, self.number, self.trick)
        return provided(all_of([*counts, not_(lapsing and Var("lapsed"))]), size(more))


class _Growing(Meant):
    """Each number means a sum over the tricks. A sort has any cards."""

    def __init__(self, step: _Step, stage: _Stage) -> None:
        self._step, self._stage, self._sums = step, stage, numbered()
        self._columns = step.trick.cards, step.trick.best, step.first
        super().__init__(step.own, step.sides, step.atoms, step.periods)

    def _grown(self, holds: Term, gain: Callable[..., Whole], *arguments: Any) -> Whole:
        """A sum to which the trick adds so much, where the term holds."""
        so_far = unknown(f"so_far({next(self._sums)})")
        if self._stage == "after":
            return so_far + provided(holds, gain(*arguments))
        return so_far if self._stage == "before" else Whole(0)

    def _account(self, seat: int, period: frozenset[int]) -> _Account:
        theirs = self._step.number in period and self._step.trick.winner[seat]
        columns = [_Column(theirs, cards) for cards in self._columns]
        for column, sort in product(columns, self._sorts):
            column[sort] = self._among(_SETS[0], column)
        return _Account(seat, period, self._grown(theirs, Whole, 1), *columns)

    def _among(self, cards: CardSet, numbers: Any, side: int = 0) -> Whole:
        return self._grown(numbers.theirs, size, cards_in(cards, self._sides[side]), numbers.cards)

    def _passing(self, test: Test, side: int, account: Any) -> Whole:
        return self._grown(account.cards.theirs, self._step.gain, Tricks((test,)), side)

    def _added(self, tally: Tally, side: int, account: Any) -> Whole:
        tests = tuple(test for test in tally.tests if not isinstance(test, WonBy | At | NotAt))
        return self._grown(account.cards.theirs, self._step.gain, replace(tally, tests=tests), side)

    def _share(self, tally: Tally, side: int, lapsing: bool, account: Any) -> Whole:
        return self._grown(account.cards.theirs, self._step.gain, tally, side, lapsing)

    def _tally(self, tally: Tally, side: int, lapsing: bool) -> Whole:
        return self._grown(True, self._step.gain, tally, side, lapsing)


def _with_open_sets(setup: SetUp, name: str = "") -> SetUp:
    """Each of `_SETS` is the card of a task, which is here any set of cards."""
    tasks = (
        Task(some_cards(f"{name}in_set", n, among=setup.table.deck), setup.turn, {token: True})
        for n, token in enumerate(TOKENS[: len(_SETS)])
    )
    return replace(setup, tasks=tuple(tasks))


def _counted(tally: Tally, step: _Step) -> Counted:
    """Whatever a tally has counted before the trick."""
    if isinstance(tally, Tricks):
        return {number: Var(f"counted({number})") for number in range(1, step.number)}
    return dict(some_cards("counted", among=step.own.table.deck).items())


def _is_whole(table: Table, trick: Trick) -> list[Term]:
    """A trick has a card from each seat. One of them won, for one seat, and one led."""
    from_a_seat = (is_sum(so, *(p[card] for p in trick.plays)) for card, so in trick.cards.items())
    singled_out = (
        and_(one_card(card), within(card, trick.cards)) for card in (trick.best, first_card(trick))
    )
    return [*map(one_card, trick.plays), *from_a_seat, *singled_out, exactly(trick.winner, 1)]


def _in_numbers(among: Cards, cards: Cards, *singled_out: Cards) -> Term:
    """How many of a trick's cards are among some cards, and how many of those singled out."""
    facts = [size(among, cards) <= size(cards)]
    for one in singled_out:
        facts += [size(among, one) == count([overlap(among, one)])]
        facts += [size(among, one) <= size(among, cards)]
    return all_of(facts)


def _any_set_in_numbers(table: Table) -> Cases:
    among, cards, one = (some_cards(n, among=table.deck) for n in ("among", "in_trick", "the_one"))
    held, is_it = common(among, cards), common(among, one)
    pairs = (held, cards), (is_it, one), (is_it, held)
    steps = (no_more([fewer[card]], [more[card]]) for fewer, more in pairs for card in table.deck)
    given = [one_card(one), within(one, cards)]
    return by_way_of(steps, Case(given, _in_numbers(among, cards, one), "a set of cards"))


@invariant("distress.no-rocket", "deal.commander", assuming=[cards_are_conserved])
def only_the_commander_holds_rocket_4(now: Moment) -> Term:
    """Until there is an exchange, nobody but the commander holds rocket 4."""
    holders = (hand.get(ROCKET_4, False) for hand in now.state.hands)
    return or_(now.exchanged, all_of(map(implies, holders, now.commander)))


@theorem(
    faulty={
        "a-trick-lacks-a-card": miswritten(
            Totals._whole_tricks,
            "self._table.seats *",
            "(self._table.seats - 1) *",
            "The winning card is not among the cards won.",
        ),
        "the-lead-always-wins": miswritten(
            Totals._whole_tricks,
            "<= account.cards[sort]",
            "<= account.best[sort]",
            "A trick is won by a card of the sort that led it.",
        ),
        "rockets-never-meet": miswritten(
            Totals._trumps, "self._table.seats * trumped", "2 * trumped", "No trick has 3 rockets."
        ),
        "rocket-4-is-never-drawn": miswritten(
            Totals._trumps,
            "not self._table.mission.exchange_after",
            "True",
            "The commander keeps rocket 4 through an exchange.",
        ),
    }
)
def every_trick_keeps_an_account_true(table: Table) -> Cases:
    """Whichever tricks a seat wins, its account has a card from each seat for each of them, a best
    and a first card among those, and rockets only where a rocket won.

    It is proved for any legal trick and any sort of cards, with and without an exchange.
    """
    now, trick, legal = any_legal_trick(table)
    legal += [only_the_commander_holds_rocket_4.function(now)]
    yield Case(legal, all_of(_obeys_the_rules(table, trick, now)), "a legal trick")

    trick = free_trick(table, 1)
    own = replace(_with_open_sets(free_setup(table)), commander=now.commander)
    first = first_card(trick)
    given = [*_obeys_the_rules(table, trick, now), exactly(now.commander, 1)]
    for cards in _SETS[0], TRUMPS:
        given.append(_in_numbers(cards_in(cards, own), trick.cards, trick.best, first))
    kept = [size(trick.cards) == table.seats]
    for after in None, 1:
        setup = replace(own, table=replace(table, mission=Mission(exchange_after=after)))
        is_possible = Step.EXCHANGE in agenda_of(setup, True) or not_(now.exchanged)
        step = _Step(setup, [setup], trick, first, [frozenset(table.deck)])
        kept.append(implies(is_possible, step.keeps(_accounts_are_true)))
    yield Case(given, all_of(kept), "kept", [now.exchanged, not_(now.exchanged)], sums=True)
    if table == FIVE:  # It is about any sets of cards, whatever the table.
        yield from _any_set_in_numbers(table)


def _obeys_the_rules(table: Table, trick: Trick, now: Moment) -> list[Term]:
    """All that the accounts need of a legal trick."""
    has_highest = trick.cards[ROCKET_4]
    return [
        *_is_whole(table, trick),
        implies(has_suit(trick.cards, ROCKET), has_suit(trick.best, ROCKET)),
        implies(has_highest, trick.best[ROCKET_4]),
        implies(has_highest, or_(now.exchanged, same(trick.winner, now.commander))),
    ]


def _accounts_are_true(totals: _Growing) -> Term:
    methods = product([Totals._whole_tricks, Totals._trumps], totals.accounts)
    return all_of(each for method, account in methods for each in method(totals, account))


@theorem(
    at=[FIVE, FOUR, THREE, CHALLENGE],
    faulty={
        "led-with-means-won-with": miswritten(
            Totals._passing,
            "self._among(cards, account.first, side)",
            "self._among(cards, account.best, side)",
            "The first card of a trick is taken for its best.",
        ),
        "a-card-to-a-trick": miswritten(
            Totals._passing,
            "held <= self._table.seats * tricks",
            "held <= tricks",
            "No trick holds two cards of a set.",
        ),
        "two-cards-are-as-one": miswritten(
            Totals._passing,
            "Containing(cards, 1, None)",
            "Containing(cards, _, None)",
            "A trick that holds one card of a set holds as many as are wanted.",
        ),
        "a-card-too-many": miswritten(
            Totals._with_so_many,
            "least * tricks",
            "(least + 1) * tricks",
            "A trick needs one card more than its test asks for.",
        ),
        "no-trick-is-all-of-a-set": miswritten(
            Totals._with_so_many, "least > self", "least >= self", "A set never fills a trick."
        ),
        "tests-always-meet": miswritten(
            Totals._added,
            "(len(passing) - 1) *",
            "(len(passing) - 2) *",
            "Too many tricks pass several tests at once.",
        ),
        "cards-pass-every-test": miswritten(
            Totals._added,
            "self._number(won) if tests else won",
            "won",
            "Cards are counted in tricks that fail the tests.",
        ),
        "a-period-counts-whole": miswritten(
            Totals._share,
            "account.period <= allowed and ",
            "",
            "Tricks are counted that only share a period with an allowed one.",
        ),
        "a-tally-never-lapses": miswritten(
            Totals._share, " and not lapsing", "", "Counting goes on after the tasks are done."
        ),
        "sides-share-a-tally": miswritten(
            Totals._tally,
            "self._share(*key, each)",
            "self._share(tally, 0, lapsing, each)",
            "Every side is counted with the roles and tasks of the first.",
        ),
    },
)
def the_accounts_bound_every_tally(table: Table) -> Cases:
    """Whatever a goal counts, the number that the totals give for it can be the true one.

    It is proved for any whole trick, sets of cards and winners, with and without a lapse: for each
    kind of test, with every bound on the cards contained; for each kind of tally, with up to six
    such tests and two on the winner; for two cards in order and the whole deck, whichever have
    counted before; and for periods that lie within, outside and across the allowed tricks. A tally
    cannot tell JARVIS's table from three players'.
    """
    own, sides, _ = any_sides(table)
    sides = [_with_open_sets(side, f"{number}:") for number, side in enumerate(sides)]
    trick, (one, other, third) = free_trick(table, 1), _SETS
    step = _Step(own, sides, trick, first_card(trick))
    given = [size(trick.cards) == table.seats]
    given.append(_in_numbers(cards_in(one, sides[1]), trick.cards, trick.best, step.first))

    def keeps(step: _Step, method: Callable[..., Any], *arguments: Any, each: int = 1) -> Term:
        """The method is right for so many of the accounts."""
        return step.keeps(
            lambda totals: all_of(
                totals.is_right(method, *arguments, account) for account in totals.accounts[:each]
            )
        )

    numbers = range(table.seats + 2)
    bounded = [
        Containing(one, *each) for each in product([*numbers, other], [None, *numbers, other])
    ]
    tests: list[Test] = [WonWith(one), LedWith(other), Containing(third), LedBy(_A), LedBy(_B)]
    tests += [AddingUpTo(3, 20)]
    kinds = [*bounded, WonWith(one), LedWith(one), *tests[3:]]
    played: list[Test] = [EndedWith(one), PlayedBy(_A, one)]
    kinds += [Containing(one, AllCards()), *played]
    in_trick = common(cards_in(one, sides[1]), trick.cards)
    is_held = [implies(passes(t, sides[1], 1, trick), any_of(in_trick.values())) for t in played]
    # Card by card, since cvc5 would try each way for the trick's cards to lie in the set.
    all_in = passes(Containing(one, AllCards()), sides[1], 1, trick)
    is_held += [implies(all_in, no_more([trick.cards[c]], [in_trick[c]])) for c in in_trick]
    yield Case(_is_whole(table, trick), all_of(is_held), "a played card is in the trick")
    given += is_held
    yield Case(given, all_of(keeps(step, Totals._passing, t, 1) for t in kinds), "tests", sums=True)

    in_order = [InOrder(table.deck[::-1]), InOrder(table.deck[:2])]
    tallies: list[Tally] = [Tricks(), CardsWon(one), *in_order]
    lists = [(*tests[:length], WonBy(_A), At((1,)), NotAt((2,))) for length in range(7)]
    tested = [replace(tally, tests=each) for tally in tallies for each in lists]
    due = (
        no_more([counts], [trick.best[Card(str(card))]])
        for tally in in_order
        for card, counts in added(tally, own, _counted(tally, step), 1, trick).items()
    )
    kept = all_of(keeps(step, Totals._added, tally, 1) for tally in tested)
    yield from by_way_of(due, Case([], kept, "tallies"))

    last = table.tricks
    periods = [frozenset(each) for each in ([1, last], [2, 3], [1, 2], range(1, last + 1))]
    when: tuple[Test, ...] = (At((1, 2, "last")), NotAt((2,)))
    who = [(), (WonBy(_A),), (WonBy(SeatNumber(1)),), (WonBy(_A), WonBy(_B))]
    shares = (
        keeps(now, Totals._share, tally, 1, lapsing, each=table.seats)
        for period in periods
        for now in (step._replace(number=n, periods=[period]) for n in period & {1, 2, last})
        for tally in (
            CardsWon(NamedCards(("9s",)), (*winners, *when, LedBy(_B))) for winners in who
        )
        for lapsing in (False, True)
    )
    yield Case([exactly(trick.winner, 1)], all_of(shares), "shares", sums=True)

    tally = Tricks((WonBy(_A), *when))
    _, split = grouping(table, [Goal("", AtTheEnd(tally))])
    keys = [(tally, *each) for each in product([0, 1], [False, True])]
    sums = (
        step._replace(number=number, periods=split).keeps(
            lambda totals: all_of(totals.is_right(Totals._tally, *key) for key in keys)
        )
        for number in range(1, last + 1)
    )
    yield Case([exactly(trick.winner, 1)], all_of(sums), "sums", sums=True)
    if table == FIVE:  # It is about any sets of cards, whatever the table.
        yield from _tallies_grow(step._replace(number=last), tallies)


def _tallies_grow(step: _Step, tallies: Sequence[Tally]) -> Cases:
    """A tally, which counts nothing twice, grows by `gain`, as no card is played twice."""
    trick, setup = step.trick, step.sides[1]
    played = some_cards("played", among=setup.table.deck)
    given = [not_(overlap(trick.cards, played)), within(trick.best, trick.cards)]
    given.append(within(some_cards("counted", among=played), played))
    steps, grown, in_force = [], [], not_(Var("lapsed"))
    for bare in tallies[:3]:
        tally, before = replace(bare, tests=(WonBy(_A), LedBy(_B))), _counted(bare, step)
        after = union([before, only_if(in_force, added(tally, setup, before, step.number, trick))])
        counts = all_of([*(passes(test, setup, 1, trick) for test in tally.tests), in_force])
        more = added(bare, setup, before, step.number, trick)
        for key, now in after.items():
            steps.append(gains(now, before.get(key, False), more.get(key, False), counts))
            if isinstance(key, Card):
                grown.append(implies(now, or_(played[key], trick.cards[key])))
        grown.append(size(after) == size(before) + step.gain(tally, 1, True))
    yield from by_way_of(steps, Case(given, all_of(grown), "growth"))
