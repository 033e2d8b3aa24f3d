"""Scenarios for a mission's further goals: each end of a range, each card and each trick named."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, combinations, permutations

from crew.constraints import Part, tallies
from crew.constraints.goals import is_balanced, meets
from crew.constraints.score import Counted
from crew.constraints.sets import raised, same
from crew.logic import Term, all_of, and_, any_of, exactly, not_
from crew.model.cards import ROCKET, Card, in_order
from crew.model.goals import (
    At,
    AtTheEnd,
    Bound,
    CardsWon,
    Containing,
    Everyone,
    Goal,
    InOrder,
    Rival,
    UntilTasksDone,
    WonBy,
)
from crew.model.phrases import cards_named, found_in, rewritten
from crew.model.table import Table
from tests.vectors.making.scenarios import Events, Scenario

Condition = Callable[[Events], Term]


def goal_scenarios(table: Table, goal: Goal) -> Iterator[Scenario]:
    """Every scenario about one goal. Whatever else the mission asks is met in each."""
    if orders := found_in(goal.claim, InOrder):
        yield from _in_order(table, goal, orders[0])
    elif rivals := found_in(goal.claim, Rival):
        yield from _balance(table, goal, rivals[0].plus)
    else:
        yield from _Counting(table, goal).scenarios()


def _won(goal: Goal, clause: str, name: str, point: str, *wanted: Condition) -> Scenario:
    def conditions(game: Events) -> list[Term]:
        return [condition(game) for condition in wanted]

    return Scenario(f"{goal.id}-{name}", "won", clause, f'Goal "{goal.id}": {point}', conditions)


def _lost(goal: Goal, clause: str, name: str, point: str, *wanted: Condition) -> Scenario:
    def nothing_else(game: Events) -> Term:
        return game.all_kept_but(Part("goal", goal.id))

    return _won(goal, clause, name, point, nothing_else, *wanted)._replace(result="lost")


def _left_over(card: Card, game: Events) -> Term:
    return not_(game.played(card))


def _beaten(card: Card, game: Events) -> Term:
    return and_(game.played(card), not_(game.wins(card)))


def _wins_trick(card: Card, trick: int, game: Events) -> Term:
    return game.tricks[trick - 1].best.get(card, False)


class _Counting:
    """A goal that keeps one count over the whole deal, as all those of the logbook do."""

    def __init__(self, table: Table, goal: Goal) -> None:
        self.table, self.goal = table, goal
        (count,) = found_in(goal.claim, AtTheEnd)
        self.tally, self.of_cards = count.tally, isinstance(count.tally, CardsWon)
        named = cards_named(self.tally)
        self.cards = in_order(set(table.deck) & set().union(*named))
        self.may_be_left_over = self.cards if len(table.deck) % table.seats else ()
        self.lower = self._number(count.at_least)
        self.upper = None if count.at_most is None else self._number(count.at_most)
        self.tricks = sorted(tallies.allowed_tricks(self.tally.tests, table))

    def _number(self, bound: Bound) -> int:
        return bound if isinstance(bound, int) else len(self.cards)

    def _added(self, trick: int, game: Events) -> Counted:
        return tallies.added(self.tally, game.setup, {}, trick, game.tricks[trick - 1])

    def _count(self, game: Events) -> list[Term]:
        added = [self._added(trick, game) for trick in self.tricks]
        keys = dict.fromkeys(key for each in added for key in each)
        return [any_of(each.get(key, False) for each in added) for key in keys]

    def _comes_to(self, number: int) -> Condition:
        return lambda game: exactly(self._count(game), number)

    def _trick_counts(self, trick: int) -> Condition:
        return lambda game: any_of(self._added(trick, game).values())

    def _card_counts(self, card: Card) -> Condition:
        def in_trick(trick: int, game: Events) -> Term:
            if self.of_cards:
                return self._added(trick, game).get(card, False)
            return and_(self._trick_counts(trick)(game), _wins_trick(card, trick, game))

        return lambda game: any_of(in_trick(trick, game) for trick in self.tricks)

    def scenarios(self) -> Iterator[Scenario]:
        if self.lower:
            yield from self._one_short()
            yield from self._just_enough()
        if self.upper is not None and self.upper < len(self.cards or self.tricks):
            yield from self._one_over(self.upper)
            yield from self._just_within()
        if found_in(self.goal.claim, UntilTasksDone):
            yield from self._lapsing()

    def _ends(self) -> list[int]:
        """The first and the last of the tricks that count, and those next to one that does not."""
        inside = set(self.tricks)
        return [trick for trick in self.tricks if not {trick - 1, trick + 1} <= inside]

    def _one_short(self) -> Iterator[Scenario]:
        short = self._comes_to(self.lower - 1)

        def lost(name: str, point: str, *wanted: Condition) -> Scenario:
            point = f"the count ends one short{point}."
            return _lost(self.goal, "goal.too-few", f"short{name}", point, short, *wanted)

        def missed(counted: Condition) -> Condition:
            return lambda game: not_(counted(game))

        def lost_in(trick: int, game: Events) -> Term:
            return game.outcome.lost_in(trick)

        yield lost("", "")
        if self.lower == len(self.tricks) > 1:
            for trick in self.tricks:
                wanted = missed(self._trick_counts(trick))
                yield lost(f"-of-trick-{trick}", f", for want of trick {trick}", wanted)
        if self.cards:
            last = partial(lost_in, self.table.tricks)
            yield lost("-in-last-trick", ", and the last trick decides it", last)
        if self.lower == len(self.cards):
            yield lost("-in-first-trick", ", and the first trick decides it", partial(lost_in, 1))
            for card in self.cards:
                played, wanted = partial(Events.played, card=card), missed(self._card_counts(card))
                yield lost(f"-of-{card}", f": {card} is played and does not count", played, wanted)
        for card in self.may_be_left_over:
            yield lost(f"-{card}-left-over", f": {card} is left over", partial(_left_over, card))
        for card in self._lookalikes():
            wins = partial(Events.wins, card=card)
            yield lost(f"-despite-{card}", f": {card} wins a trick, and does not count", wins)
        if found_in(self.tally, Containing) and len(self.tricks) == 1:
            earlier = At((self.tricks[0] - 1,))
            claim = rewritten(self.goal.claim, lambda p: earlier if isinstance(p, At) else p)
            sooner = _Counting(self.table, Goal(self.goal.id, claim))
            yield lost("-a-trick-early", ": the card comes one trick early", sooner._comes_to(1))

    def _lookalikes(self) -> list[Card]:
        """A rocket of the same rank as all the named cards, and one colour card a rank away."""
        ranks = {card.rank for card in self.cards}
        if len(ranks) != 1:
            return []
        (rank,) = ranks
        others = [card for card in self.table.deck if card not in self.cards]
        rockets = [card for card in others if card.suit == ROCKET and card.rank == rank]
        return [*rockets, next(card for card in others if abs(card.rank - rank) == 1)]

    def _just_enough(self) -> Iterator[Scenario]:
        def won(name: str, point: str, *wanted: Condition) -> Scenario:
            enough, point = self._comes_to(self.lower), f"the count is just enough{point}."
            return _won(self.goal, "goal.too-few", f"enough{name}", point, enough, *wanted)

        if self.lower < len(self.tricks) or self.of_cards:
            for trick in self._ends():
                yield won(
                    f"-with-trick-{trick}", f", with trick {trick}", self._trick_counts(trick)
                )
        if self.lower < len(self.cards):
            for card in self.cards:
                yield won(f"-with-{card}", f", with {card}", self._card_counts(card))
            for card in self.may_be_left_over[-1:]:
                yield won("-with-leftover", f", and {card} is left over", partial(_left_over, card))
        if self.upper is None:
            point, spare = (
                "the count ends one above its lower bound.",
                self._comes_to(self.lower + 1),
            )
            yield _won(self.goal, "goal.too-few", "one-to-spare", point, spare)

    def _one_over(self, upper: int) -> Iterator[Scenario]:
        def lost(name: str, point: str, wanted: Condition) -> Scenario:
            over, point = self._comes_to(upper + 1), f"the count ends one too high, with {point}."
            return _lost(self.goal, "goal.too-many", f"over-with-{name}", point, over, wanted)

        for trick in sorted({*self._ends(), self.tricks[len(self.tricks) // 2]}):
            yield lost(f"trick-{trick}", f"trick {trick}", self._trick_counts(trick))
        for card in self.cards:
            yield lost(card, card, self._card_counts(card))
        if not self.cards:
            for how, by_rocket in (("rocket", True), ("colour", False)):
                cards = (c for c in self.table.deck if (c.suit == ROCKET) == by_rocket)
                yield lost(how, f"a {how} card winning", self._any_counts(list(cards)))

    def _any_counts(self, cards: Sequence[Card]) -> Condition:
        def by_one_of_them(trick: int, game: Events) -> Term:
            wins = any_of(_wins_trick(card, trick, game) for card in cards)
            return and_(self._trick_counts(trick)(game), wins)

        return lambda game: any_of(by_one_of_them(trick, game) for trick in self.tricks)

    def _just_within(self) -> Iterator[Scenario]:
        won = partial(_won, self.goal, "goal.too-many")
        for card in self.may_be_left_over:
            yield won(f"{card}-left-over", f"{card} is left over.", partial(_left_over, card))
        if not self.cards or self.of_cards:
            return
        for how, point in (("led", "is led, and beaten"), ("added", "is played, and does not win")):
            wanted = partial(self._played_in_vain, how == "led")
            yield won(f"{how}-in-vain", f"one of its cards {point}.", wanted)
        for card in self._lookalikes():
            point = f"{card} wins a trick, and does not count."
            yield won(f"despite-{card}", point, partial(self._wins_in_time, card))

    def _wins_in_time(self, card: Card, game: Events) -> Term:
        return any_of(
            and_(game.outcome.open_before(trick), _wins_trick(card, trick, game))
            for trick in self.tricks
        )

    def _played_in_vain(self, led: bool, game: Events) -> Term:
        """While the attempt is open, a seat whose tricks count plays a named card and loses."""
        winners = [test.seats for test in found_in(self.tally, WonBy)] or [Everyone()]
        whose = tallies.seats_in(winners[0], game.setup)
        return any_of(
            all_of(
                [
                    game.outcome.open_before(number),
                    whose[seat],
                    trick.leader[seat] if led else not_(trick.leader[seat]),
                    any_of(played.get(card, False) for card in self.cards),
                    not_(trick.winner[seat]),
                ]
            )
            for number, trick in enumerate(game.tricks, 1)
            for seat, played in enumerate(trick.plays)
        )

    def _lapsing(self) -> Iterator[Scenario]:
        def after_the_tasks(later: int, game: Events) -> Term:
            over = [False, *(each.score.tasks_over for each in game.outcome.judgements)]
            return any_of(
                all_of([over[n], not_(over[n - 1]), self._trick_counts(n + later)(game)])
                for n in self.tricks[:-1]
            )

        point = "the trick that does the last task still counts."
        wanted = self._comes_to(1), partial(after_the_tasks, 0)
        yield _lost(self.goal, "goal.too-many", "over-with-last-task", point, *wanted)
        point = "the trick after the last task no longer counts."
        yield _won(self.goal, "verdict.won", "lapsed", point, partial(after_the_tasks, 1))


def _in_order(table: Table, goal: Goal, listed: InOrder) -> Iterator[Scenario]:
    cards = [card for card in listed.cards if card in table.deck]
    won, lost = partial(_won, goal, "goal.order"), partial(_lost, goal, "goal.order")

    def win_as(order: Sequence[Card]) -> Condition:
        other = Goal(goal.id, AtTheEnd(InOrder(tuple(order)), len(order)))
        return lambda game: meets(other, game.setup, game.tricks)

    for card in cards:
        others = win_as([other for other in cards if other != card])
        point = f"{card} is played and does not win."
        yield lost(f"{card}-beaten", point, others, partial(_beaten, card))
        if len(table.deck) % table.seats:
            point = f"{card} is left over."
            yield lost(f"{card}-left-over", point, others, partial(_left_over, card))
    for early, late in combinations(cards, 2):
        traded = [{early: late, late: early}.get(card, card) for card in cards]
        point = f"{early} and {late} win in each other's place."
        yield lost(f"{late}-before-{early}", point, win_as(traded))
    for end, card, trick in (("first", cards[0], 1), ("last", cards[-1], table.tricks)):
        point = f"{card} wins the {end} trick."
        yield won(f"{card}-in-{end}-trick", point, partial(_wins_trick, card, trick))


def _balance(table: Table, goal: Goal, gap: int) -> Iterator[Scenario]:
    lost = partial(_lost, goal, "goal.balance")

    def balanced(game: Events, gap: int, leaving_out: int | None = None) -> list[Term]:
        """After each trick, whether the seats are within the gap of each other."""
        seats = (seat for seat in range(table.seats) if seat != leaving_out)
        won = (
            accumulate((t.winner[seat] for t in game.tricks), raised, initial=()) for seat in seats
        )
        return [
            all_of(is_balanced(one, other, gap) for one, other in permutations(now, 2))
            for now in zip(*won, strict=True)
        ][1:]

    def by_one(game: Events) -> Term:
        return all_of(balanced(game, gap + 1))

    def first_after(trick: int, game: Events) -> Term:
        *earlier, now = balanced(game, gap)[:trick]
        return and_(all_of(earlier), not_(now))

    def mended(game: Events) -> Term:
        return balanced(game, gap)[-1]

    def only_seat(seat: int, ahead: bool, game: Events) -> Term:
        """The others stay in balance among themselves, or the seat is the first to pull ahead."""
        if ahead:
            return same(
                [game.outcome.lost_in(n) for n in range(1, table.tricks + 1)],
                [trick.winner[seat] for trick in game.tricks],
            )
        return all_of(balanced(game, gap, leaving_out=seat))

    def twice_running(game: Events) -> Term:
        winners = [trick.winner for trick in game.tricks]
        return any_of(map(same, winners, winners[1:]))

    for trick in sorted({gap + 1, table.seats, table.seats + 2, table.tricks - 1, table.tricks}):
        point = f"the gap is one too wide after trick {trick}, and not before."
        yield lost(f"gap-in-trick-{trick}", point, by_one, partial(first_after, trick))
    yield lost("gap-mended", "the gap is one too wide, and closes again.", by_one, mended)
    for seat in range(table.seats):
        for ahead, name, does in (
            (True, "ahead", "pulls ahead"),
            (False, "behind", "falls behind"),
        ):
            wanted = partial(only_seat, seat, ahead)
            yield lost(f"seat-{seat}-{name}", f"seat {seat} {does}.", by_one, wanted)
    point = "one seat wins two tricks running, within the gap."
    yield _won(goal, "goal.balance", "twice-running", point, twice_running)
