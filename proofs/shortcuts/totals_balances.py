"""Counting: cards and tricks.

What the totals state of the cards of a whole deal. `totals_meaning` has the method.
"""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from typing import Any, Final

from crew.constraints import Outcome, Part
from crew.constraints.deal import drawn_from_pile
from crew.constraints.free import free_setup
from crew.constraints.sets import (
    Cards,
    common,
    no_more,
    one_card,
    only_if,
    overlap,
    same,
    some_cards,
    these,
    union,
    within,
    without,
)
from crew.constraints.tallies import cards_in
from crew.logic import Term, Var, all_of, and_, at_most, exactly, iff, implies, not_, or_
from crew.model.cards import SET_WORDS
from crew.model.goals import (
    AllCards,
    At,
    AtTheEnd,
    CardSet,
    CardsWon,
    Goal,
    InOrder,
    NamedCards,
    Tally,
    TaskCards,
    Tricks,
)
from crew.model.mission import Mission, TaskRules
from crew.model.table import Table
from crew.shortcuts import counting
from crew.shortcuts.demands import TASKS, Demand
from crew.shortcuts.totals import HIGHEST, TRUMPS, Totals, _Sort
from proofs.fault import miswritten
from proofs.numbers import Whole, count, provided, total
from proofs.scoring import any_tricks, is_settled
from proofs.shortcuts.totals_meaning import (
    Meant,
    any_numbers,
    any_sides,
    by_way_of,
    gains,
    is_seated,
    is_sum,
    size,
    with_task_rules,
)
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, JARVIS_CHALLENGE, PEOPLE, THREE
from proofs.theorem import Case, Cases, theorem

_DONE: Final = Var("tasks_are_done")


def _members(sort: _Sort, tasks: Cards) -> Cards:
    return (common if sort.is_task else without)(these(sort.among), tasks)


def _grouping(table: Table, *tallies: Tally) -> tuple[Any, Any]:
    return counting.grouping(table, [Goal("", AtTheEnd(tally)) for tally in tallies])


class _Sorted(Meant):
    """Totals of some `counted` cards."""

    counted: Cards

    def _among(self, cards: CardSet, numbers: Any, side: int = 0) -> Whole:
        return size(cards_in(cards, self._sides[side]), self.counted)

    def adds_up(self, cards: CardSet, side: int) -> Term:
        tasks = cards_in(TaskCards(), self._own)
        numbers = {sort: size(_members(sort, tasks), self.counted) for sort in self._sorts}
        return self.is_right(Totals._among, cards, numbers, side)


@theorem(
    at=[FOUR, CHALLENGE],
    faulty={
        "the-pile-is-not-set-apart": miswritten(
            counting.grouping,
            "[*named, table.task_pile]",
            "named",
            "A group may have cards that can be tasks, and cards that cannot.",
        ),
        "one-goal-groups-the-cards": miswritten(
            counting.grouping,
            "goal.claim for goal in goals",
            "goal.claim for goal in goals[:1]",
            "Only the first goal's sets are kept whole.",
        ),
        "every-task-has-the-token": miswritten(
            Totals._among, "not token and ", "", "The task with a token is taken for all the tasks."
        ),
        "every-side-has-every-task": miswritten(
            Totals._among,
            " and len(self._sides[side].tasks) == self._table.task_count",
            "",
            "A mission is judged by the tasks of one that has more.",
        ),
    },
)
def sorts_of_cards_add_up_to_every_set(table: Table) -> Cases:
    """Of any cards, those in a goal's set are as many as the totals get by adding up sorts.

    The counted cards and the tasks are open, and the grouping is the one that counting makes. It is
    proved where goals name no set, a suit, a number, two sets that overlap, or every card; with no
    tasks, tasks from all the colours, and tasks from a part of them. Seats play no part.
    """
    counted = some_cards("counted", among=table.deck)
    singles = [NamedCards((card,)) for card in table.deck]
    words = [[NamedCards((word,))] for word, cards in SET_WORDS.items() if len(cards) > 1]
    crossed = [NamedCards(("pink", "9s", "R1")), NamedCards(("1s", "9s", "R4"))]
    own, sides, _ = any_sides(table)
    narrow = replace(own.table.mission.tasks, drawn_from=NamedCards(("blue", "5s")))
    judged = {}
    for name, rules in {"part of the pile": narrow, "no tasks": TaskRules()}.items():
        setup = free_setup(replace(table, mission=Mission(tasks=rules)))
        judged[name] = setup, [setup]
    judged["whole pile"] = own, [own, *sides]
    for name, (own, sides) in judged.items():
        tasks, right = cards_in(TaskCards(), own), []
        of_tasks = [*product([TaskCards(), TaskCards("1"), TaskCards("omega")], range(len(sides)))]
        for sets in [], crossed, singles, *words:
            totals = _Sorted(own, sides, _grouping(own.table, *map(CardsWon, sets))[0])
            totals.counted = counted
            fixed: list[CardSet] = [AllCards(), TRUMPS, HIGHEST, *sets]
            right += [totals.adds_up(cards, 0) for cards in fixed]
            right += [
                totals.adds_up(*each) for each in (of_tasks[:1] if sets in words else of_tasks)
            ]
        steps = [
            is_sum(counted[card], *(and_(so, counted[card]) for so in (task, not_(task))))
            for card, task in tasks.items()
        ]
        steps += [
            no_more([and_(is_in, counted[card])], [and_(tasks[card], counted[card])])
            for cards, side in of_tasks
            for card, is_in in cards_in(cards, sides[side]).items()
        ]
        case = Case([], all_of(right), name)
        yield from by_way_of(steps, case) if steps else [case._replace(sums=True)]


class _Balanced(Meant):
    """All that the constructor states, but for what other theorems prove."""

    _balances, _tasks_won, _among = Totals._balances, Totals._tasks_won, Totals._among

    def _flag(self, demand: Demand) -> Term:
        return _DONE if demand == Demand(TASKS) else Var(str(demand))


@theorem(
    at=[JARVIS, *PEOPLE, JARVIS_CHALLENGE],
    faulty={
        "no-card-is-left-over": miswritten(
            Totals._balances, "<= size", "== size", "Every card of the deck is won."
        ),
        "every-card-is-played": miswritten(
            Totals._balances,
            " - len(table.deck) % table.seats",
            "",
            "The leftover card is never of this sort.",
        ),
        "periods-overlap": miswritten(
            counting._split,
            "tuple(map(frozenset, groups.values()))",
            "tuple(map(frozenset, [*groups.values(), *groups.values()]))",
            "Each card and trick is in two groups.",
        ),
        "every-side-has-the-owners": miswritten(
            Totals.__init__,
            "if sides[0] is own:",
            "if True:",
            "A compared mission's tasks go to the owners that the search chose.",
        ),
        "no-task-is-handed": miswritten(
            Totals.__init__,
            "[self._number() for _ in self._seats] for _ in range(3)",
            "[self._number(*most) for _ in self._seats] for most in ([], [0], [])",
            "No seat is handed a task.",
        ),
        "tasks-are-always-done": miswritten(
            Totals._tasks_won,
            "self._flag(Demand(TASKS))",
            "True",
            "Each seat wins its tasks, even in a game that is lost.",
        ),
        "the-commander-sits-first": miswritten(
            Totals.__init__,
            "table.players if table.has_jarvis else 1",
            "1",
            "The commander has seat 0 even with JARVIS, who must sit last.",
        ),
    },
)
def the_accounts_of_a_deal_balance(table: Table) -> Cases:
    """The accounts of a whole deal share out its tricks, and hold all the cards of a sort but for
    any that is left over. If the tasks are done, each seat has won as many task cards as it owns.

    Each account has whole tricks, by `every_trick_keeps_an_account_true`. The tricks and the task
    cards are open, and both are added by induction. It is proved for the coarsest grouping and for
    one of several sets and periods, the mission judging itself or others judging it, and at three
    seats with every card apart. The commander is seated as in `any_deal`.
    """
    yield _task_is_done(table)
    several: list[Tally] = [CardsWon(NamedCards(("9s", "R1"))), Tricks((At((1, "last")),))]
    yield from _balance(table, "judged by others", 1, [], is_judged=True)
    yield from _balance(table, "no tasks", 0, [])
    yield from _balance(table, "sets and periods", 5, several)
    if table == THREE:
        yield from _balance(table, "every card apart", len(table.task_pile), [InOrder(table.deck)])
    if table == FIVE:  # These are about any sets of cards, whatever the table.
        yield from (*_one_more_trick(table), *_one_more_task(table))


def _balance(
    table: Table, name: str, tasks: int, tallies: Sequence[Tally], is_judged: bool = False
) -> Cases:
    """Each account has `taken` some cards, and no card is in two."""
    own = free_setup(with_task_rules(table, count=tasks))
    drawn = some_cards("is_task", among=table.task_pile if tasks else ())
    dealt_out, owned = any_numbers(table, "dealt_out"), any_numbers(table, "owns")
    sides = [replace(own) if is_judged else own]
    totals = _Balanced(own, sides, *_grouping(own.table, *tallies), dealt_out, owned)
    accounts, winners = totals.accounts, [trick.winner for trick in any_tricks(table)]
    taken = [some_cards("taken", place, among=table.deck) for place in range(len(accounts))]

    given = [is_seated(own), exactly(own.commander, 1), *totals.meanings]
    given += [*(exactly(winner, 1) for winner in winners), size(drawn) == tasks]
    for seat, number in enumerate(owned):
        won = total(size(drawn, t) for a, t in zip(accounts, taken, strict=True) if a.seat == seat)
        given += [dealt_out[seat] >= 0, number >= 0, is_judged or implies(_DONE, won == number)]
    for account, cards in zip(accounts, taken, strict=True):
        given.append(account.tricks == count(winners[n - 1][account.seat] for n in account.period))
        given += [account.cards[s] == size(_members(s, drawn), cards) for s in totals._sorts]
        given += [number >= 0 for each in (account.best, account.first) for number in each.values()]
    steps = []
    for sort, number in totals._sizes.items():
        members = _members(sort, drawn)
        given.append(number == size(members))
        steps += [no_more([and_(so, t[card]) for t in taken], [so]) for card, so in members.items()]
    once = [at_most((cards[card] for cards in taken), 1) for card in table.deck]
    yield Case(once, all_of(steps), f"{name}, one by one")
    to_one_account = (
        exactly((winner[a.seat] for a in accounts if number in a.period), 1)
        for number, winner in enumerate(winners, 1)
    )
    whole = all_of(total(a.cards.values()) == table.seats * a.tricks for a in accounts)
    balanced = all_of([implies(whole, all_of(totals.book.statements)), *to_one_account])
    yield Case([*given, *steps], balanced, name, [and_(_DONE, whole)], sums=True)


def _one_more_trick(table: Table) -> Cases:
    """A trick that goes to one account adds its cards to those taken, and to no other's."""
    played, cards, taken, others, among = (
        some_cards(name, among=table.deck)
        for name in ("played", "in_trick", "taken", "taken_by_others", "among")
    )
    theirs = Var("is_theirs")
    now, others_now = (
        union([taken, only_if(theirs, cards)]),
        union([others, only_if(not_(theirs), cards)]),
    )

    def are_apart(one: Cards, other: Cards, whole: Cards) -> Term:
        return all_of([within(one, whole), within(other, whole), not_(overlap(one, other))])

    steps = (
        gains(and_(so, now[card]), and_(so, taken[card]), and_(so, cards[card]), theirs)
        for card, so in among.items()
    )
    grows = size(among, now) == size(among, taken) + provided(theirs, size(among, cards))
    given = [are_apart(taken, others, played), not_(overlap(cards, played))]
    kept = are_apart(now, others_now, union([played, cards]))
    has_one = or_(overlap(among, taken), and_(theirs, overlap(among, cards)))
    yield Case(given, and_(kept, iff(overlap(among, now), has_one)), "a trick is taken")
    yield from by_way_of(steps, Case(given, grows, "one more trick"))


def _task_is_done(table: Table) -> Case:
    """The card of a task that is done is among those that its owner has won, and no other seat."""
    setup = free_setup(with_task_rules(table, count=1))
    (task,), tricks = setup.tasks, any_tricks(table)
    holds_it = [overlap(task.card, trick.cards) for trick in tricks]
    wins_it = (same(holds_it, wins) for wins in zip(*(t.winner for t in tricks), strict=True))
    given = [is_settled(setup), *(exactly(trick.winner, 1) for trick in tricks)]
    met = Outcome(setup, tricks).parts[Part("task", 0)]
    return Case([*given, met], all_of(map(iff, wins_it, task.owner)), "a task is done")


def _one_more_task(table: Table) -> Cases:
    """A task adds one to the task cards among any set of cards that has its own."""
    most = with_task_rules(table, count=len(table.task_pile))
    *others, last = cards = [each.card for each in free_setup(most).tasks]
    differs = and_(one_card(last), not_(overlap(last, union(others))))
    yield Case([drawn_from_pile(most, cards)], differs, "drawn")

    new, earlier, among = (
        some_cards(n, among=table.task_pile) for n in ("new", "earlier", "among")
    )
    now = union([earlier, new])
    steps = [
        is_sum(*(and_(c[card], so) for c in (now, earlier, new))) for card, so in among.items()
    ]
    steps += [no_more([and_(new[card], so)], [new[card]]) for card, so in among.items()]
    grows = size(now, among) == size(earlier, among) + count([overlap(new, among)])
    is_new = [one_card(new), not_(overlap(new, earlier))]
    yield from by_way_of(steps, Case(is_new, grows, "one more task"))
