"""A goal in words. What is said holds for each of the tables that it is said of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import assert_never

from crew.model.cards import Card
from crew.model.goals import (
    AddingUpTo,
    AfterEveryTrick,
    AllBut,
    AllOf,
    AnyOf,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    ByCrewSize,
    CardSet,
    CardsWon,
    Claim,
    Containing,
    EndedWith,
    Everyone,
    ForEachSeat,
    ForEachSet,
    ForSomeSeat,
    ForSomeSet,
    Goal,
    InEveryRun,
    InOrder,
    InSomeRun,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
    PlayedBy,
    Rival,
    SeatNumber,
    Seats,
    SizeOf,
    Tally,
    Test,
    TrickNumber,
    Tricks,
    UntilTasksDone,
    WonBy,
    WonWith,
)
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.wording import counted, listed
from crew.render.names import all_of, capitalised, card_name, one_of, role_name


def goal_sentence(goal: Goal, *tables: Table) -> str:
    """What a goal asks at these tables, and then what is not as it seems at any of them."""
    teller = _Teller(tables)
    said = [teller.claim(goal.claim), *dict.fromkeys(teller.remarks(goal.claim))]
    return " ".join(f"{capitalised(each).rstrip(',')}." for each in said)


@dataclass(frozen=True)
class _Teller:
    """`names` has the words for each seat of a `ForEachSeat`."""

    tables: Sequence[Table]
    names: Mapping[str, str] = field(default_factory=dict)
    in_runs: bool = False

    @property
    def deck(self) -> set[Card]:
        return {card for table in self.tables for card in table.deck}

    def remarks(self, claim: Claim) -> Iterator[str]:
        for named in found_in(claim, NamedCards):
            if named.cards.isdisjoint(self.deck):
                verb = "is" if len(named.cards) == 1 else "are"
                yield f"{all_of(named)} {verb} out of the game"
        for table in self.tables:
            crew = f"with {table.players} players"
            for tricks in (test.tricks for test in found_in(claim, At)):
                if {table.tricks, "last"} <= set(tricks):
                    yield f"{crew} trick {table.tricks} is the last trick, and counts once"
                if beyond := [n for n in tricks if isinstance(n, int) and n > table.tricks]:
                    yield f"{crew} there is no {_trick_numbers(beyond, 'or')}"

    def claim(self, claim: Claim) -> str:
        match claim:
            case AtTheEnd():
                return self._at_the_end(claim)
            case AfterEveryTrick(tally, rival, spare):
                said = f"after every trick, {self._at_the_end(AtTheEnd(tally, 0, rival))}"
                return said + f", with {spare} to spare" * bool(spare)
            case ForSomeSeat(name, part):
                inside = replace(self, names={**self.names, name: "that player"})
                return f"for some player, {inside.claim(part)}"
            case ForEachSet(word, _, part) | ForSomeSet(word, _, part):
                which = "each" if isinstance(claim, ForEachSet) else "some"
                return f"for {which} {word.removeprefix('that ')}, {self.claim(part)}"
            case AllOf(claims):
                return "; and ".join(map(self.claim, claims))
            case AnyOf(claims):
                return "either " + ", or ".join(f"({self.claim(each)})" for each in claims)
            case UntilTasksDone(part):
                return f"up to and including the trick that does the last task, {self.claim(part)}"
            case ForEachSeat():
                return self._for_each_seat(claim)
            case InEveryRun(length, part) | InSomeRun(length, part):
                which = "every" if isinstance(claim, InEveryRun) else "some"
                run = f"in {which} run of {counted(length, 'successive trick')}"
                if which == "some" and self.names:
                    run += ", which may be a different run for each player"
                return f"{run}, {replace(self, in_runs=True).claim(part)}"
            case ByCrewSize(claims):
                sizes = sorted({table.seats for table in self.tables})
                told = [self.claim(claims[size - 3]) for size in sizes]
                by_size = map("with {} seats, {}".format, sizes, told)
                return "; ".join(by_size if len(sizes) > 1 else told)
            case _:
                assert_never(claim)

    def _for_each_seat(self, claim: ForEachSeat) -> str:
        seat = Member(claim.name)
        match claim.claim:
            case ForEachSeat(other, _, AfterEveryTrick(_, Rival(_, gap))) as inner:
                ahead, behind = (Tricks((WonBy(each),)) for each in (seat, Member(other)))
                level = ForEachSeat(other, AllBut(seat), AfterEveryTrick(ahead, Rival(behind, gap)))
                if (claim.among, inner) == (Everyone(), level):
                    more = f"{counted(gap + 1, 'trick')} more"
                    return f"nobody may ever have won {more} than anyone else"
        each = f"each {self._players(claim.among)}"
        mentions = [test for test in found_in(claim, WonBy | LedBy) if test.seats == seat]
        if len(mentions) == 1 and not found_in(claim, AnyOf):
            return replace(self, names={**self.names, claim.name: each}).claim(claim.claim)
        inside = replace(self, names={**self.names, claim.name: "that player"})
        return f"for {each}, {inside.claim(claim.claim)}"

    def _players(self, seats: Seats) -> str:
        """`player who has a task`."""
        match seats:
            case Everyone():
                return "player"
            case Owners():
                return "player who has a task"
            case AllBut(seat):
                return f"player other than {self._seats(seat)}"
            case Member() | SeatNumber():
                return f"player who is {self._seats(seats)}"
            case _:
                assert_never(seats)

    def _seats(self, seats: Seats) -> str:
        """Some seats taken together."""
        match seats:
            case Member(role):
                return self.names.get(role) or role_name(role)
            case SeatNumber(seat):
                return f"seat {seat}"
            case Everyone():
                return "the crew"
        plural = self._players(seats).replace("player", "players", 1).replace(" has ", " have ")
        return f"the {plural}, between them,"

    def _test(self, test: Test) -> tuple[str, str]:
        """What a test says after "a trick", and after "a trick must" if that is other words."""
        match test:
            case WonBy(seats) | LedBy(seats):
                by = f"{'won' if isinstance(test, WonBy) else 'led'} by {self._seats(seats)}"
                return by, f"be {by}"
            case WonWith(cards):
                return f"with {one_of(cards, self.deck)}", f"be won with {one_of(cards, self.deck)}"
            case LedWith(cards):
                led = f"led with {one_of(cards, self.deck)}"
                return led, f"be {led}"
            case EndedWith(cards):
                return (
                    f"ended with {one_of(cards, self.deck)}",
                    f"end with {one_of(cards, self.deck)}",
                )
            case PlayedBy(seats, cards):
                play = f"{one_of(cards, self.deck)} from {self._seats(seats)}"
                return f"containing {play}", f"hold {play}"
            case Containing(cards, least, most):
                amount, named = self._amount(least, most), all_of(cards, self.deck)
                numbers = isinstance(least, int) and isinstance(most, int | None)
                held = f"{amount} of {named}" if numbers else f"of {named} {amount}"
                held = one_of(cards, self.deck) if (least, most) == (1, None) else held
                return f"containing {held}", f"hold {held}"
            case AddingUpTo(least, most):
                total = f"colour cards that add up to {self._amount(least, most)}"
                return f"containing {total}", f"hold {total}"
            case At(tricks):
                return f"among {_trick_numbers(tricks)}", ""
            case NotAt(tricks):
                return f"other than {_trick_numbers(tricks)}", ""
            case _:
                assert_never(test)

    def _tally(self, tally: Tally) -> str:
        """`the number of tricks won by the commander`."""
        tricks = " ".join(["tricks", *(self._test(test)[0] for test in tally.tests)])
        match tally:
            case Tricks():
                return f"the number of {tricks}"
            case CardsWon(cards):
                return f"the number of {all_of(cards, self.deck)} in {tricks}"
            case InOrder(cards):
                return f"how many of {listed(map(card_name, cards))} win {tricks} in that order"
            case _:
                assert_never(tally)

    def _number(self, bound: Bound | CardSet, noun: str = "") -> str:
        match bound:
            case int():
                return counted(bound, noun) if noun else str(bound)
            case SizeOf():
                return f"as many {noun}s as there are such cards" if noun else "all"
            case BidFor() | BidOf():
                return f"the bid number of {noun}s" if noun else "the number bid"
            case Rival(tally, plus):
                return f"{plus} more than " * bool(plus) + self._tally(tally)
        return f"as many as of {all_of(bound, self.deck)}"

    def _amount(self, least: Bound | CardSet, most: Bound | CardSet | None, noun: str = "") -> str:
        """`exactly 2`, `at most 1 trick`."""
        if most is None:
            return f"at least {self._number(least, noun)}"
        if least == most:
            none = f"no {noun}" if noun else "none"
            return none if most == 0 else f"exactly {self._number(most, noun)}"
        at_least = f"at least {self._number(least, '' if isinstance(least, int) else noun)} and "
        return f"{at_least * (least != 0)}at most {self._number(most, noun)}"

    def _at_the_end(self, claim: AtTheEnd) -> str:
        tally, least, most = claim.tally, claim.at_least, claim.at_most
        winner = next((test for test in tally.tests if isinstance(test, WonBy)), None)
        subject = self._seats(winner.seats) if winner else None
        tests = [test for test in tally.tests if test != winner]
        every = least.cards if isinstance(least, SizeOf) and most in (None, least) else None
        if isinstance(every, NamedCards) and every.cards.isdisjoint(self.deck):
            return "this goal asks nothing"
        match tally:
            case _ if isinstance(least, Rival) or isinstance(most, Rival):
                pass
            case Tricks() if every and tests == [WonWith(every)]:
                cards = "each of " * self._is_plural(every) + all_of(every, self.deck)
                return f"{subject} must win a trick with {cards}" if subject else _wins([cards])
            case Tricks():
                return self._tricks(subject, tests, least, most)
            case CardsWon(cards) if not tests:
                amount = "all" if every else self._amount(least, most)
                whole = amount in ("all", "exactly 1") and not self._is_plural(cards)
                part = f"{amount} of " * (not whole) + all_of(cards, self.deck)
                return f"{subject or 'the crew'} must win {part}"
            case InOrder(cards) if every and not tally.tests:
                return _wins([card_name(card) for card in cards if card in self.deck])
        return f"{self._tally(tally)} must be {self._amount(least, most)}"

    def _is_plural(self, cards: CardSet) -> bool:
        return one_of(cards, self.deck) != all_of(cards, self.deck)

    def _tricks(
        self, subject: str | None, tests: list[Test], least: Bound, most: Bound | None
    ) -> str:
        """Which tricks count is said apart wherever it could be taken for "the first such"."""
        when = [test for test in tests if isinstance(test, At | NotAt)]
        facts = [self._test(test) for test in tests if test not in when]
        amount, opening = self._amount(least, most, "trick"), ""
        tricks = " ".join([amount, *(self._test(test)[0] for test in when)])
        named = when[0].tricks if len(when) == 1 and isinstance(when[0], At) else ()
        is_each = least == len(named) > 0 and most in (None, least) and self._all_count(named)
        if is_each and not (subject and facts):
            tricks = _trick_numbers(named)
        elif (when and subject and facts) or len(named) == 1:
            tricks, opening = amount, f"{listed(map(_counting, when))}, "
        if subject is None:
            must = listed(after_must for _, after_must in facts) or "be played"
            return f"{opening}{tricks} {'may' if least == 0 else 'must'} {must}"
        verb = "may" if least == 0 and most != 0 else "must"
        return f"{opening}{subject} {verb} win {tricks} {listed(a for a, _ in facts)}".rstrip()

    def _all_count(self, named: Sequence[TrickNumber]) -> bool:
        """Whether these are so many different tricks, at each table and in each count."""
        lasts = {table.tricks for table in self.tables}
        numbers = [n for n in named if isinstance(n, int)]
        if {*named} - {*numbers, "last"}:
            return False
        return not self.in_runs and max(numbers, default=0) <= min(lasts) - ("last" in named)


def _counting(test: At | NotAt) -> str:
    only = "counting only" if isinstance(test, At) else "not counting"
    return f"{only} {_trick_numbers(test.tricks)}"


def _wins(cards: Sequence[str]) -> str:
    if len(cards) > 1:
        return f"{listed(cards)} must each win a trick, in that order"
    return f"{cards[0]} must win a trick"


def _trick_numbers(numbers: Sequence[TrickNumber], joint: str = "and") -> str:
    """`the first and the last trick`, `tricks 1, 2 and 3`."""
    if set(numbers) <= {1, "last"}:
        words = ["the first" if number == 1 else "the last" for number in numbers]
        return f"{listed(words, joint)} trick" if words else "no trick at all"
    plural = len(numbers) > 1 and joint == "and"
    words = ["the last" if number == "last" else str(number) for number in numbers]
    words.sort(key=lambda word: word == "the last")
    return f"{'tricks' if plural else 'trick'} {listed(words, joint)}"
