"""Early verdicts: tallies."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import cycle, product, zip_longest
from typing import cast, get_args
from unittest import mock

from crew.constraints import Outcome, Score, SetUp, Trick, altered, goals, tallies, tasks, verdict
from crew.constraints.score import Counted
from crew.constraints.sets import (
    Cards,
    Number,
    common,
    no_more,
    overlap,
    some,
    some_cards,
    union,
    within,
    without,
)
from crew.constraints.state import Task
from crew.constraints.tricks import trick_of
from crew.logic import Term, Var, all_of, and_, any_of, iff, implies
from crew.model.cards import DECK, ROCKET_4, Card
from crew.model.goals import (
    AddingUpTo,
    AllBut,
    At,
    AtTheEnd,
    CardsWon,
    Containing,
    EndedWith,
    Goal,
    InOrder,
    LedBy,
    LedWith,
    NamedCards,
    NotAt,
    PlayedBy,
    SeatNumber,
    Seats,
    Tally,
    Test,
    TrickNumber,
    Tricks,
    TrickWord,
    UntilTasksDone,
    WonBy,
    WonWith,
)
from crew.model.table import Table
from proofs.fault import miswritten
from proofs.free import free_cards, free_trick
from proofs.open_figures import LONGEST
from proofs.open_goals import ANY_SEATS, any_cards, setup_with, standing_in
from proofs.scoring import any_tricks, soundness
from proofs.tables import PEOPLE
from proofs.theorem import Case, Cases, theorem

_COUNTED, _NEEDED = NamedCards(("counted",)), NamedCards(("needed",))
_KINDS: Sequence[Tally] = Tricks(), CardsWon(_COUNTED), InOrder((ROCKET_4,))


@theorem(
    at=PEOPLE,
    faulty={
        "any-bound-needs-a-card": miswritten(
            tallies._needed_by, "least > 0", "least >= 0", "A trick with none of a set needs one."
        ),
        "any-other-card-ends-a-trick": miswritten(
            tallies.passes,
            "plays(left_of(trick.leader, -1), cards)",
            "not_(plays(left_of(trick.leader, -1), cards))",
            "A trick counts if it ends with a card that is not in the set.",
        ),
        "any-card-is-played": miswritten(
            tallies.passes,
            "plays(seats_in(seats, setup), cards)",
            "any_of(seats_in(seats, setup))",
            "A trick counts whatever a seat plays to it.",
        ),
        "a-room-depends-on-the-seat": miswritten(
            tallies._needed_by,
            "PlayedBy(_,",
            "PlayedBy(SeatNumber(0),",
            "Only the first seat needs a card in order to play it.",
        ),
        "room-forgets-a-trick": miswritten(
            tallies.rooms,
            "score.tricks_played)",
            "score.tricks_played + 1)",
            "The next trick leaves no room.",
        ),
        "a-needed-card-brings-one": miswritten(
            tallies.rooms,
            "[*room] * table.seats for room in tricks",
            "[*room] * (table.seats if room is tricks[0] else 1) for room in tricks",
            "A trick that needs a card of some set adds only one card to a tally.",
        ),
        "a-tally-forgets": miswritten(
            verdict.judge, "union([counted, added", "union([added", "A tally has only one trick."
        ),
        "the-lapse-is-a-trick-late": miswritten(
            goals.meets, "number > 1", "number > 2", "The late reading always counts two tricks."
        ),
    },
)
def a_tally_stays_within_its_room(table: Table) -> Cases:
    """A tally never falls, a trick takes from its room at least what it adds, and the last trick
    leaves no room. Seats that each count their own tricks share one room. The late reading finds
    the same tally.

    It is one step from any score, by any sound trick, for tricks, cards and cards in order. The
    sets of cards and of seats are left open. So are the tests: all that a room takes from them is
    the numbers that they allow and the sets that they need a card of, and that is proved of each.
    Seats that share a room may each have tests of their own, such as what they lead or play: no
    room depends on the seats that a test names.
    """
    setup = setup_with(table)
    yield Case([], and_(_tests_need_what_they_say(setup), _tricks_make_room(setup)), "tests")
    yield Case(
        [],
        and_(_rooms_ignore_seats(setup), _an_order_adds_the_winning_card(setup)),
        "orders and seats",
    )
    for kind in _KINDS:
        tests = Containing(_NEEDED), LedBy(ANY_SEATS)
        own = [(tests[0], LedBy(seat), WonBy(seat)) for seat in _seats(table)]
        for name, each in ("alone", [tests]), ("seat by seat", own):
            group = [replace(kind, tests=tests) for tests in each]
            yield from _one_step(setup, group, f"{type(kind).__name__} {name}")
    lapses = None, *range(1, table.tricks + 2)
    yield Case([], all_of(_both_readings_count_alike(table, each) for each in lapses), "late")


def _seats(table: Table) -> list[SeatNumber]:
    return list(map(SeatNumber, range(table.seats)))


def _rooms_ignore_seats(setup: SetUp) -> Term:
    """So the tallies that unrolling makes, one for each seat, have the same rooms."""
    score = replace(verdict.first_score(setup), played=some_cards("played", among=setup.table.deck))

    def rooms(kind: Tally, seats: Seats) -> list[Number]:
        tests = WonBy(seats), LedBy(seats), PlayedBy(seats, _NEEDED)
        with standing_in(tallies, cards_in=any_cards):
            return tallies.rooms(replace(kind, tests=tests), setup, score)

    return all_of(
        len(own) == len(other) and all_of(map(iff, own, other))
        for kind, seat in product(_KINDS, _seats(setup.table))
        for seats in (seat, AllBut(seat))
        for own, other in zip_longest(rooms(kind, seats), rooms(kind, ANY_SEATS), fillvalue=())
    )


def _tests_need_what_they_say(setup: SetUp) -> Term:
    """Bounds on the cards of a trick that are above the number of seats are all alike."""
    table = setup.table
    trick = trick_of(some("leads", size=table.seats), free_cards(table, "plays"))
    bounds: list[int | NamedCards] = [*range(table.seats + 2), _COUNTED]
    tests: list[Test] = [WonBy(ANY_SEATS), LedBy(ANY_SEATS), WonWith(_NEEDED), LedWith(_NEEDED)]
    tests += [EndedWith(_NEEDED), PlayedBy(ANY_SEATS, _NEEDED), AddingUpTo(), At((1,)), NotAt((1,))]
    tests += [Containing(_NEEDED, *each) for each in product(bounds, [None, _COUNTED])]
    with standing_in(tallies, cards_in=any_cards):
        return all_of(
            implies(
                tallies.passes(test, setup, 1, trick),
                overlap(tallies.cards_in(cards, setup), trick.cards),
            )
            for test in tests
            for cards in tallies._needed_by([test])
        )


def _tricks_make_room(setup: SetUp) -> bool:
    """The first room has no variables: try each trick, allowed or not, with so many after it."""
    table, start = setup.table, verdict.first_score(setup)
    numbers = range(1, table.tricks + 1)
    trick = free_trick(table, 1)

    def holds(tally: Tally, number: int) -> bool:
        before, after, at_last = (
            len(tallies.rooms(tally, setup, replace(start, tricks_played=played))[0])
            for played in (number - 1, number, table.tricks)
        )
        most = table.seats if isinstance(tally, CardsWon) else 1
        adds = bool(tallies.added(tally, setup, {}, number, trick))
        return most * adds + after <= before <= LONGEST and not at_last

    def allowing(named: tuple[TrickNumber, ...]) -> list[tuple[Test, ...]]:
        return [(At(named),), (NotAt(named),), (At(named), NotAt(("last",)))]

    def from_trick(number: int) -> list[tuple[TrickNumber, ...]]:
        runs = product((number, number + 1), numbers[number - 1 :])
        return [*zip(get_args(TrickWord)), *(tuple(range(first, last + 1)) for first, last in runs)]

    with standing_in(tallies, cards_in=lambda *_: {ROCKET_4: True}):
        return all(
            holds(replace(kind, tests=tests), number)
            for kind, number in product(_KINDS, numbers)
            for named in from_trick(number)
            for tests in allowing(named)
        )


def _an_order_adds_the_winning_card(setup: SetUp) -> Term:
    """What `_in_any_order` takes for granted, for lists of every length."""
    trick, before = free_trick(setup.table, 1), _counted("counted", DECK)
    return all_of(
        within(
            cast(Cards, tallies.added(InOrder(cards), setup, before, 1, trick)),
            common(tallies.cards_in(NamedCards(cards), setup), trick.best),
        )
        for cards in (DECK[first:] for first in range(len(DECK)))
    )


def _both_readings_count_alike(table: Table, lapse: int | None) -> Term:
    """The late reading has the score's tally after the last trick, or after the trick `lapse`,
    which does the last of two tasks. Without tasks, a claim lapses with the first trick."""
    tests = LedBy(ANY_SEATS), NotAt((3,))
    counts = Tricks(tests), CardsWon(_COUNTED, tests), InOrder(table.deck, tests)
    claims = [claim for t in counts for claim in (AtTheEnd(t), UntilTasksDone(AtTheEnd(t)))]
    setup, tricks = setup_with(table, *claims, tasks=2 if lapse else 0), any_tricks(table)
    spy = mock.Mock(wraps=goals._compared)

    def done_in(task: Task, trick: Trick) -> Term:
        number = tricks.index(trick) + 1
        if number == lapse or (task is setup.tasks[0] and number < (lapse or 0)):
            return number == lapse
        return Var(f"done({setup.tasks.index(task)}, {number})")

    def alike(goal: Goal, score: Score) -> Term:
        goals.meets(goal, setup, tricks)
        claim, _, figures = spy.call_args.args
        late, early = figures(claim.tally).so_far, score.tallies[claim.tally].values()
        return all_of(iff(*pair) for pair in zip_longest(late, early, fillvalue=False))

    with (
        standing_in(tallies, cards_in=any_cards),
        standing_in(goals, _compared=spy),
        altered({tasks.done_in: done_in}),
    ):
        scores = [judgement.score for judgement in Outcome(setup, tricks).judgements]
        ends = scores[-1], next((s for s in scores if s.tasks_over is True), scores[-1])
        return all_of(map(alike, setup.table.goals, cycle(ends)))


def _one_step(setup: SetUp, group: Sequence[Tally], name: str) -> Cases:
    """What holds card by card is proved first, and then added up.

    Any seats may lead the trick, so that each seat's `LedBy` stands for any tests of its own.
    """
    table, number = setup.table, setup.table.tricks - 1
    trick, played = free_trick(table, number), some_cards("played", among=table.deck)
    keys = range(1, number) if isinstance(group[0], Tricks) else table.deck
    counted = {tally: _counted(f"counted by {n}", keys) for n, tally in enumerate(group)}
    before = Score(number - 1, played, (), False, counted, {})
    with standing_in(tallies, cards_in=any_cards), altered({tallies.wins_in_turn: _in_any_order}):
        after = verdict.judge(setup, before, trick).score
        rooms = [[tallies.rooms(t, setup, score) for score in (before, after)] for t in group]
    old_and_new = [(cast(Cards, counted[t]), cast(Cards, after.tallies[t])) for t in group]
    kept = [within(old, new) for old, new in old_and_new]
    gains = [without(new, old) for old, new in old_and_new]
    gained = union(gains)
    grows, most = any_of(gained.values()), table.seats if isinstance(group[0], CardsWon) else 1
    facts = [no_more([gain[key] for gain in gains], [gained[key]]) for key in gained]
    facts.append(no_more(list(gained.values()), [grows] * most))
    own = _COUNTED if isinstance(group[0], CardsWon) else NamedCards((ROCKET_4,))
    for cards in [_NEEDED] if isinstance(group[0], Tricks) else [_NEEDED, own]:
        among = any_cards(cards, setup)
        goes = common(among, trick.cards)
        old, new = without(among, played), without(among, after.played)
        facts += [no_more([goes[card], new[card]], [old[card]]) for card in among]
        if cards is own:
            facts += [no_more([gained[card]], [goes[card]]) for card in among]
        else:
            facts.append(no_more([grows], list(goes.values())))
    sound = list(soundness(table, trick, played, table.deck).values())
    yield Case(sound, all_of([*kept, *facts]), f"{name}, card by card", examples=[grows])
    added = [term for gain in gains for term in gain.values()]
    pairs = (pair for old, new in rooms for pair in zip(old, new, strict=True))
    yield Case(facts, all_of(no_more([*added, *new], old) for old, new in pairs), name, sums=True)


def _counted(name: str, keys: Sequence[int | Card]) -> Counted:
    return dict(zip(keys, some(name, size=len(keys)), strict=True))


def _in_any_order(cards: Sequence[Card], before: Counted, trick: Trick) -> Cards:
    """A stand-in for `tallies.wins_in_turn`: the winning card if it is listed, or nothing."""
    listed, due = (some_cards("among", name, among=trick.best) for name in (*cards, "due"))
    return common(common(listed, due), trick.best)
