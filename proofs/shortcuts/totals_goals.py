"""Counting: goals and questions.

A tally is here the number that it comes to in a whole deal. `totals_meaning` has the method.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import product
from types import SimpleNamespace
from typing import Any, Final, assert_never, cast

from crew.constraints import Part, SetUp
from crew.constraints.free import free_setup
from crew.constraints.goals import Figure, has_lapsed, meets
from crew.constraints.sets import Number, only_if, raised, same, some, union
from crew.constraints.tallies import added, seats_in, size_of
from crew.constraints.tasks import carrying, progress
from crew.logic import (
    Impossible,
    Term,
    TimeLimit,
    Unknown,
    Var,
    all_of,
    and_,
    exactly,
    iff,
    implies,
    not_,
)
from crew.logic.integers import IntegerModel
from crew.model.cards import SET_WORDS
from crew.model.goals import (
    COMMANDER,
    AfterEveryTrick,
    AllBut,
    AllCards,
    AllOf,
    AnyOf,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    CardSet,
    CardsWon,
    Everyone,
    ForEachSeat,
    Goal,
    InOrder,
    LedBy,
    Member,
    NamedCards,
    OneSeat,
    Owners,
    Rival,
    SeatBySeat,
    SeatNumber,
    Seats,
    SizeOf,
    Tally,
    TaskCards,
    Tricks,
    UntilTasksDone,
    WonBy,
)
from crew.model.table import Table
from crew.model.tasks import TOKENS
from crew.shortcuts.counting import CountingArgument, grouping
from crew.shortcuts.demands import TASKS, Demand
from crew.shortcuts.totals import Totals
from proofs.fault import miswritten
from proofs.numbers import Whole, count, unknown
from proofs.scoring import any_tokens, any_tricks
from proofs.shortcuts.totals_meaning import Meant, any_sides, by_way_of, is_sum
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS
from proofs.theorem import Case, Cases, theorem

_A, _B = Member("a"), Member("b")
_READINGS: Final = ((0, False), (1, False), (1, True))
"""Sides, and whether the claim lapses."""


class _Judged(Meant):
    """Totals of a deal that was played to its end."""

    def __init__(self, own: SetUp, sides: Sequence[SetUp]) -> None:
        super().__init__(own, sides)
        self._tricks = any_tricks(own.table)
        self.counted, self._meets = cache(self._counted), cache(self._is_met)

    def _counted(self, tally: Tally, side: int, lapsing: bool) -> Number:
        """What each trick adds to a tally, until any lapse."""
        setup, counted = self._sides[side], dict[Any, Term]()
        done: Sequence[Term] = [False] * len(setup.tasks)
        for number, trick in enumerate(self._tricks, 1):
            lapsed = lapsing and has_lapsed(and_(number > 1, all_of(done)))
            more = added(tally, setup, counted, number, trick)
            counted = union([counted, only_if(not_(lapsed), more)])
            done = progress(setup.tasks, tuple(done), trick).after
        return list(counted.values())

    def _tally(self, tally: Tally, side: int, lapsing: bool) -> Whole:
        return count(self.counted(tally, side, lapsing))

    def _bound(self, side: int, lapsing: bool, bound: Bound) -> Whole:
        setup = self._sides[side]
        match bound:
            case int():
                return Whole(bound)
            case SizeOf(cards):
                return count(size_of(cards, setup))
            case BidFor(seat):
                return count(_bid_for(seat, setup))
            case BidOf(member):
                return count(setup.role_bids[member.role])
            case Rival(tally, plus):
                return self._tally(tally, side, lapsing) + plus
            case _:
                assert_never(bound)

    def _met(self, claim: Any, side: int, lapsing: bool) -> Term:
        return self._meets(claim, side, lapsing)

    def _is_met(self, claim: Any, side: int, lapsing: bool) -> Term:
        goal = Goal("", UntilTasksDone(claim) if lapsing else claim)
        return meets(goal, self._sides[side], self._tricks)

    def _flag(self, demand: Demand) -> Term:
        part, side = demand
        return self._met(part.claim, side, False) if isinstance(part, Goal) else Var(str(demand))


def _bid_for(seat: OneSeat, setup: SetUp) -> list[Term]:
    return [same(seats_in(seat, setup), step) for step in zip(*setup.bids, strict=True)]


@theorem(
    at=[FIVE, FOUR, JARVIS, CHALLENGE],
    faulty={
        "every-side-has-the-owners": miswritten(
            Totals._is_among,
            " if self._sides[side] is self._own",
            "",
            "A compared mission's owners are those that the search chose.",
        ),
        "sides-share-every-role": miswritten(
            Totals._is_among,
            "self._holder(self._sides[side], role)",
            "self._holder(self._own, role)",
            "Roles of the same name have one holder on all sides.",
        ),
        "a-rival-gets-no-more": miswritten(
            Totals._bound, " + plus", "", "A tally may not be ahead of its rival at all."
        ),
        "every-side-has-as-many-tasks": miswritten(
            Totals._bound,
            "self._sides[side].table",
            "self._table",
            "A compared mission has as many tasks as the search draws.",
        ),
        "at-most-means-fewer": miswritten(
            Totals._met, "total <= number(most)", "total + 1 <= number(most)", "A bound is strict."
        ),
        "balance-is-for-the-end": miswritten(
            Totals._met,
            "[solver.flag(), at_the_end]",
            "[at_the_end]",
            "What holds at the end is taken to hold after every trick.",
        ),
        "one-more-to-spare": miswritten(
            Totals._met, "total + spare", "total + spare + 1", "A tally must keep further behind."
        ),
        "a-claim-never-lapses": miswritten(
            Totals._met, "met(part, lapsing=True)", "met(part)", "A lapse is not passed on."
        ),
        "a-claim-binds-every-seat": miswritten(
            Totals._met,
            "self._is_among(among, side, seat)",
            "True",
            "A claim for some seats is asked of them all.",
        ),
    },
)
def the_totals_judge_a_goal_as_the_rules_do(table: Table) -> Cases:
    """If its tallies have their true numbers, a goal's flag can be whether the deal meets the goal.

    It is proved for any tricks and set-up, on two sides, with and without a lapse: for each way to
    name seats, each kind of bound, each number up to beyond the deck as a bound at the end, each
    gap after every trick, and each combination of up to five independent claims. A comparison reads
    only its tallies' numbers, and is proved with a few tallies that can come to any. It takes the
    commander and each role to have one seat, and each of a mission's tokens to lie on one task.
    JARVIS's table covers three players', which differs only in a fixed seat for the commander.
    """
    own, sides, settled = any_sides(table)
    yield Case(settled, all_of(_seats_are_right(own, sides)), "seats", sums=True)
    yield from _bounds_are_right(own, sides, settled)

    totals = _Judged(own, sides)

    def are_right(claims: Any, readings: Sequence[tuple[int, bool]] = _READINGS) -> Term:
        return all_of(totals.is_right(Totals._met, c, *each) for c in claims for each in readings)

    tricks, rival = Tricks((WonBy(_A),)), Tricks((LedBy(_B),))
    parts = tuple(AtTheEnd(Tricks((WonBy(_A), At((number,)))), 1) for number in range(2, 7))
    joined: list[Any] = [kind(parts[:n]) for kind in (AllOf, AnyOf) for n in range(len(parts) + 1)]
    joined += [UntilTasksDone(parts[0]), SeatBySeat(AllBut(_B), parts[: table.seats])]
    goal = Goal("", ForEachSeat("x", Owners(), AtTheEnd(Tricks((WonBy(Member("x")),)), 1)))
    demands = [Demand(part, side) for part in (goal, TASKS, Part("token", "1")) for side in (0, 1)]
    flags = (totals.is_right(Totals._flag, demand) for demand in demands * 2)
    yield Case([], all_of([are_right(joined), *flags]), "combinations")

    cards = CardsWon(AllCards(), (WonBy(_A),))
    bounds: list[Bound] = [2, SizeOf(TaskCards()), BidFor(_B), BidOf(_B)]
    bounds += [Rival(rival, 1), Rival(rival, 99)]
    compared = [AtTheEnd(tricks, *each) for each in product(bounds, [None, *bounds])]
    compared += [AtTheEnd(each, 1, Rival(rival)) for each in (cards, InOrder(table.deck[:3]))]
    yield Case([], are_right(compared, _READINGS[::2]), "at the end", sums=True)

    nines = CardsWon(NamedCards(("9s",)), (WonBy(_B),))
    gaps = [AfterEveryTrick(tricks, Rival(rival, gap)) for gap in range(table.tricks + 2)]
    gaps += [
        AfterEveryTrick(tricks, Rival(rival, 1), spare) for spare in range(1, table.tricks + 3)
    ]
    kinds = [AfterEveryTrick(tricks, Rival(nines, 1)), AfterEveryTrick(nines, Rival(tricks, 1))]
    tallies: list[Tally] = [tricks, rival, nines]
    figures = product(tallies, [1], [False, True])
    in_steps = [
        _is_in_steps(Figure(totals.counted(*key)).steps, totals._tally(*key)) for key in figures
    ]
    balanced = and_(are_right(gaps, [(1, False)]), are_right(kinds, [(1, True)]))
    yield Case(in_steps, balanced, "after every trick", sums=True)
    if table == FIVE:  # The rest is about any cards of the deck, whatever the table.
        numbers = [*range(len(table.deck) + 3), 1_000_000]
        bounded = [AtTheEnd(cards, *each) for n in numbers for each in ([n], [0, n])]
        yield Case([], are_right(bounded, [(1, False)]), "numbers", sums=True)
        yield _one_more_step(table)


def _one_more_step(table: Table) -> Case:
    """`Figure.steps` raises its steps term by term, so by induction they are its number's."""
    steps, number, more = some("above", size=len(table.deck)), unknown("number"), Var("one_more")
    is_raised = _is_in_steps(raised(steps, more), number + count([more]))
    return Case([_is_in_steps(steps, number)], is_raised, "one more step", sums=True)


def _is_in_steps(steps: Number, number: Whole) -> Term:
    """These are the number's steps: at least 1, at least 2, and so on as far as it can go."""
    return all_of(
        [number >= 0, number <= len(steps), *(iff(so, number > n) for n, so in enumerate(steps))]
    )


def _seats_are_right(own: SetUp, others: Sequence[SetUp]) -> Iterator[Term]:
    sides, seats = [own, *others], range(own.table.seats)
    totals = _Judged(own, sides)
    for side, role in [*product(sides, ["a", "b", COMMANDER])] * 2:
        yield totals.is_right(Totals._holder, side, role)
    ones: list[OneSeat] = [_A, Member(COMMANDER), *map(SeatNumber, seats)]
    named: list[Seats] = [*ones, *map(AllBut, ones), Owners(), Everyone()]
    for each in product(named, range(len(sides)), seats):
        yield totals.is_right(Totals._is_among, *each)


def _bounds_are_right(own: SetUp, sides: Sequence[SetUp], settled: list[Term]) -> Cases:
    """The tokens may have been moved, so they are on any tasks."""
    moved = [replace(side, tasks=any_tokens(side.tasks)[0]) for side in sides]
    totals, right = _Judged(own, moved), []
    sets: list[CardSet] = [AllCards(), TaskCards(), *(NamedCards((word,)) for word in SET_WORDS)]
    bounds: list[Bound] = [3, BidFor(_A), BidFor(SeatNumber(1)), BidOf(_A)]
    bounds.append(Rival(Tricks((WonBy(_A),)), 2))
    for side, lapsing in _READINGS:
        setup = moved[side]
        right += [totals.is_right(Totals._bound, side, lapsing, bound) for bound in bounds]
        for token in TOKENS * (not lapsing):
            laid = exactly(carrying(setup.tasks, token), token in setup.table.mission.tasks.tokens)
            bound = SizeOf(TaskCards(token))
            right.append(implies(laid, totals.is_right(Totals._bound, side, False, bound)))
    right += [totals.is_right(Totals._bound, 1, False, SizeOf(cards)) for cards in sets]
    steps = (
        implies(is_theirs, is_sum(step, own_step))
        for side in sides
        for is_theirs, bid in zip(seats_in(_A, side), side.bids, strict=True)
        for step, own_step in zip(_bid_for(_A, side), bid, strict=True)
    )
    yield from by_way_of(steps, Case(settled, all_of(right), "bounds"))


class _Found(IntegerModel):
    """Some totals that a solver found."""

    def __getitem__(self, number: Any) -> int:
        return 0


class _Asked(Meant):
    """Totals whose solver gives the `answer` that it is told to."""

    def __init__(self, own: SetUp, *groups: Any) -> None:
        super().__init__(own, (), *groups)
        self.book.statements = []
        self.answer: object = None
        self.assumed: Mapping[Demand | None, Term] = {}
        self.book.check = self._check  # type: ignore[attr-defined]

    def _check(self, assuming: Mapping[Demand | None, Term], **_: object) -> object:
        self.assumed = assuming
        return self.answer

    def _flag(self, demand: Demand) -> Term:
        return Var(f"meets({demand.side})")


@theorem(
    at=[FIVE],
    faulty={
        "suggestions-refute": miswritten(
            CountingArgument.turn,
            " and not self._has_balanced",
            "",
            "Running out of totals to suggest is taken for a refutation.",
        ),
        "a-suggestion-is-barred-for-all": miswritten(
            CountingArgument.suggestion,
            "self._assuming[None]",
            "True",
            "Totals that were suggested for one question are lost to the next.",
        ),
        "every-demand-is-missed": miswritten(
            Totals.ask,
            "self._all(map",
            "self.solver.any_of(map",
            "To miss one of some demands is to miss them all.",
        ),
        "the-core-is-empty": miswritten(
            CountingArgument.turn, "if demand)", "if not demand)", "No demand is to blame."
        ),
    },
)
def counting_refutes_only_what_no_totals_do(table: Table) -> Cases:
    """When counting refutes a question, the solver has been told nothing that the totals of a game
    which answers it would break: neither another question, nor a bar on what was suggested.

    Two questions share their totals. It is proved after any two earlier turns, whatever the solver
    answered, and whether or not the totals that it found were suggested. The table plays no part.
    """
    setup, groups = free_setup(table), grouping(table, [])
    search = SimpleNamespace(table=table, setup=setup, tricks=any_tricks(table))
    formula = cast(Any, SimpleNamespace(search=search))
    a, b, c, d = (Demand(TASKS, side) for side in range(4))
    refutation = Impossible(frozenset([None, a]))
    endings = (_Found(None), True), (_Found(None), False), (refutation, True), (Unknown(), True)
    turns = [(which, *ending) for which in (0, 1) for ending in endings]
    questions = [([a, b], [c, d]), ([a, c], None)]
    sound = []
    for last, *earlier in product([0, 1], turns, turns):
        totals = _Asked(setup, *groups)
        arguments = [CountingArgument(formula, {groups: totals}, *each) for each in questions]
        for which, totals.answer, suggests in [*earlier, (last, refutation, False)]:
            answer = arguments[which].turn(1, TimeLimit())
            if suggests:
                arguments[which].suggestion()
        if isinstance(answer, Impossible):
            missed = questions[last][1]
            game = [totals._flag(each) for each in answer.core if each]
            game.append(missed is None or not_(all_of(map(totals._flag, missed))))
            game += [iff(each._assuming[None], n == last) for n, each in enumerate(arguments)]
            told = [*totals.book.statements, *(totals.assumed[key] for key in refutation.core)]
            sound.append(implies(all_of(game), all_of(told)))
    yield Case([], all_of(sound), sums=True)
