"""A tally and its bounds in words: who must win, or lead, how many of what."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Final, Literal, NamedTuple, TypeAlias, assert_never

from crew.model.goals import (
    COMMANDER,
    AfterEveryTrick,
    AllBut,
    AllCards,
    At,
    AtTheEnd,
    BidFor,
    BidOf,
    Bound,
    CardSet,
    CardsWon,
    Everyone,
    InOrder,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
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
from crew.model.wording import listed
from crew.render import tallies
from crew.render.names import all_of, card_name, is_out_of_the_game, one_by_one, one_of
from crew.render.scene import EVERY_OTHER, Scene

_Modal: TypeAlias = Literal["must", "may", "must not"]
_DONE: Final = {"win": "won", "lead": "led"}


class Clause(NamedTuple):
    """`openings`, `subject`, `modal` and `rest` are said in this order."""

    subject: str
    modal: _Modal | None = None
    rest: str = ""
    seats: Seats | None = None
    """Whom the subject names, if another clause may share it."""
    openings: tuple[str, ...] = ()
    """Each reaches to the end of the clause."""
    is_compound: bool = False

    def opened(self, *openings: str) -> "Clause":
        return self._replace(openings=(*openings, *self.openings))

    def __str__(self) -> str:
        return ", ".join(
            [*self.openings, " ".join(filter(None, (self.subject, self.modal, self.rest)))]
        )


class _Deed(NamedTuple):
    """A tally as what some seats do, and the tests that are left over."""

    tally: Tally
    seats: Seats | None
    verb: Literal["win", "lead"]
    tests: tuple[Test, ...]

    @classmethod
    def of(cls, tally: Tally) -> "_Deed":
        doers: list[WonBy | LedBy] = [test for test in tally.tests if isinstance(test, WonBy)]
        doers += [t for t in tally.tests if isinstance(t, LedBy) and isinstance(tally, Tricks)]
        if not doers:
            return cls(tally, None, "win", tally.tests)
        verb: Literal["win", "lead"] = "win" if isinstance(doers[0], WonBy) else "lead"
        return cls(tally, doers[0].seats, verb, _without(tally.tests, doers[:1]))

    @property
    def means(self) -> list[WonWith | LedWith]:
        """The test that says with which card it is done, if there is one."""
        kind = WonWith if self.verb == "win" else LedWith
        return [test for test in self.tests if isinstance(test, kind)][:1]

    @property
    def times(self) -> list[At | NotAt]:
        return [test for test in self.tests if isinstance(test, At | NotAt)]

    def without(self, tests: Sequence[Test]) -> "_Deed":
        return self._replace(tests=_without(self.tests, tests))

    def said(self, modal: _Modal, rest: str, scene: Scene) -> Clause:
        seats = self.seats or Everyone()
        return Clause(scene.together(seats), modal, rest, seats)


def _without(tests: Sequence[Test], others: Sequence[Test]) -> tuple[Test, ...]:
    return tuple(test for test in tests if test not in others)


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
    deed = _Deed.of(claim.tally)
    if isinstance(claim, AfterEveryTrick):
        rival, lead = _Deed.of(claim.at_most.tally), claim.at_most.plus - claim.spare
        return _difference(deed, rival, None, lead, scene, so_far=True).opened("after every trick")
    least, most = claim.at_least, claim.at_most
    if isinstance(least, int) and isinstance(most, int | None):
        return _in_numbers(deed, least, most, scene)
    bound = least if most is None else most
    if isinstance(bound, Rival):
        low, high = (bound.plus if side == bound else None for side in (least, most))
        return _difference(deed, _Deed.of(bound.tally), low, high, scene)
    if isinstance(bound, SizeOf) and is_all(least, deed.tally):
        return _all(deed, bound.cards, scene)
    assert not isinstance(bound, int)
    times, deed = deed.times, deed.without(deed.times)
    amount = (
        f"{tallies.as_many(least, most)} {_things(deed, scene)} as {_given(bound, deed, scene)}"
    )
    said = deed.said("may" if least == 0 else "must", f"{deed.verb} {amount}", scene)
    return said.opened(*tallies.counting(times, scene))


def _things(deed: _Deed, scene: Scene, plural: bool = True) -> str:
    """What follows "more" or "as many"."""
    match deed.tally:
        case Tricks():
            noun = "tricks" if plural else "trick"
            if deed.means and len(deed.tests) == 1:
                return f"{noun} with {one_of(deed.means[0].cards, scene.deck)}"
            return tallies.such(noun, deed.tests, scene, plural)
        case CardsWon(cards):
            return tallies.cards_compared(cards, scene, plural) + tallies.won_in(deed.tests, scene)
        case InOrder(cards):
            order = f"{listed(map(card_name, cards))} in that order, from the first on"
            return tallies.such("tricks", deed.tests, scene, True) + f" (with {order})"
        case _:
            assert_never(deed.tally)


def _given(bound: SizeOf | BidFor | BidOf, deed: _Deed, scene: Scene) -> str:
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


def _in_numbers(deed: _Deed, least: int, most: int | None, scene: Scene) -> Clause:
    match deed.tally:
        case Tricks():
            return _tricks(deed, least, most, scene)
        case CardsWon(cards):
            return _cards(deed, cards, least, most, scene)
        case InOrder():
            things = _things(deed, scene)
            return deed.said("must", f"win {tallies.so_many(least, most)} {things}", scene)
        case _:
            assert_never(deed.tally)


def _cards(deed: _Deed, cards: CardSet, least: int, most: int | None, scene: Scene) -> Clause:
    """Several tricks are set apart, since "2 cards in tricks 1 and 2" could be 2 in each."""
    match deed.tests:
        case [At(tricks)] if tallies.is_one_trick(tricks) or {*tricks} < tallies.HALVES:
            apart: Sequence[Test] = ()
        case _:
            apart = deed.times
    is_one = one_by_one(cards, scene.deck) == 1
    where = tallies.won_in(_without(deed.tests, apart), scene, plural=not is_one)
    named = all_of(cards, scene.deck)
    if is_one and (least, most) in ((0, 0), (1, 1), (1, None)):
        said = deed.said("must" if least else "must not", f"win {named}{where}", scene)
    else:
        amount = tallies.cards_counted(cards, least, most, scene)
        amount = f"none of {named}" if least == most == 0 and cards != AllCards() else amount
        said = deed.said("may" if least == 0 != most else "must", f"win {amount}{where}", scene)
    return said.opened(*tallies.counting(apart, scene))


def _tricks(deed: _Deed, least: int, most: int | None, scene: Scene) -> Clause:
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
    modal: _Modal = "must" if least else "may"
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


def _only_with(cards: CardSet, deed: _Deed, scene: Scene) -> Clause:
    """That no trick holds none of these cards, without the two negatives."""
    card = one_of(cards, scene.deck)
    if deed.seats is None:
        return Clause("every trick", "must", f"hold {card}")
    return deed.said("may", f"{deed.verb} only tricks containing {card}", scene)


def _is_a_half(named: Sequence[TrickNumber]) -> bool:
    return len(named) == 1 and named[0] in tallies.HALVES


def _done_to(
    tricks: str,
    deed: _Deed,
    modal: _Modal,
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
    others = _without(deed.tests, deed.means)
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


def _named_tricks(deed: _Deed, named: Sequence[TrickNumber], scene: Scene) -> Clause:
    """Every one of these tricks must count."""
    tricks, several = tallies.trick_numbers(named), len(named) > 1
    if deed.seats is None:
        return Clause(tricks, "must", "each " * several + tallies.must(deed.tests, scene))
    done = f"{deed.verb} {tricks}"
    for test in deed.means:
        card = one_of(test.cards, scene.deck)
        done = f"use {card} to {deed.verb} {'each of ' * several}{tricks}"
    if not (others := _without(deed.tests, deed.means)):
        return deed.said("must", done, scene)
    also = f"{'each' if several else 'it'} must {tallies.must(others, scene)}"
    return deed.said("must", f"{done}, and {also}", scene)._replace(is_compound=True)


def in_a_row(tally: Tricks, length: int, wanted: bool, scene: Scene) -> Clause:
    """So many successive tricks must all count, or must never."""
    deed, row = _Deed.of(tally), f"{length} tricks in a row"
    if deed.seats:
        return _done_to(row, deed, "must" if wanted else "must not", scene, True, "each ")
    if wanted:
        return Clause(f"at least {row}", "must", f"each {tallies.must(deed.tests, scene)}")
    return _done_to(f"no {row}", deed, "may", scene, True, "both " if length == 2 else "all ")


def _all(deed: _Deed, cards: CardSet, scene: Scene) -> Clause:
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
    times, tests = deed.times, _without(deed.tally.tests, [WonWith(cards), *deed.times])
    each = "each of " * (listed_cards != 1) + named
    if isinstance(deed.tally, InOrder) or not deed.seats or deed.verb == "lead":
        won = f"win {tallies.such('a trick', tests, scene, False)}"
        is_order = isinstance(deed.tally, InOrder) and listed_cards > 1
        said = (
            Clause(named, "must", f"each {won}, in that order")
            if is_order
            else Clause(each, "must", won)
        )
    elif tests := _without(tests, [WonBy(deed.seats)]):
        trick = tallies.such("a trick", tests, scene, False)
        said = deed.said("must", f"use {each} to win {trick}", scene)
    else:
        said = deed.said("must", f"win a trick with {each}", scene)
    return said.opened(*tallies.counting(times, scene))


# --- Against another tally ---


def _difference(
    own: _Deed, rival: _Deed, low: int | None, high: int | None, scene: Scene, so_far: bool = False
) -> Clause:
    """One tally less the other is at least `low`, or at most `high`, or both if they are equal.

    Tests that the two share are said once, in front. A tally without any is said to be "in all".
    """
    if _remoteness(rival, scene) < _remoteness(own, scene):
        low, high = (None if side is None else -side for side in (high, low))
        return _difference(rival, own, low, high, scene, so_far)
    shared = [test for test in own.tests if test in rival.tests]
    own, rival = own.without(shared), rival.without(shared)
    amount, than, plural = _margin(low, high)
    these = _things(own, scene, plural) + " in all" * bool(rival.tests and not own.tests)
    those = _things(rival, scene) + " in all" * bool(own.tests and not rival.tests)
    if those.startswith("of ") and not these.startswith("of "):
        those = f"cards among {those.removeprefix('of ')}"
    if (own.seats, own.verb) != (rival.seats, rival.verb):
        is_same = (own.verb, _things(own, scene)) == (rival.verb, _things(rival, scene))
        those = _rival_seats(own, rival, scene) + f" {_does(rival, so_far)} {those}" * (not is_same)
    elif these.startswith("tricks in the") and those.startswith("tricks in the"):
        those = those.removeprefix("tricks ")
    verb = f"have {_DONE[own.verb]}" if so_far else own.verb
    said = own.said("must", f"{verb} {amount} {these} {than} {those}", scene)
    return said.opened(*tallies.counting(shared, scene))


def _remoteness(deed: _Deed, scene: Scene) -> int:
    """A comparison is told from the side of a role, or else of the commander, or else of many."""
    if not isinstance(deed.seats, Member):
        return 2
    return 3 if scene.together(deed.seats) == EVERY_OTHER else int(deed.seats.role == COMMANDER)


def _margin(low: int | None, high: int | None) -> tuple[str, str, bool]:
    """The words before what is counted and after it, and whether that is in the plural."""
    gap = high if low is None else low
    assert gap is not None
    if gap == 0:
        return (
            ("no more", "than", True) if low is None else (tallies.as_many(low, high), "as", True)
        )
    way = "more" if gap > 0 else "fewer"
    side = "exactly" if low == high else "at least" if (gap > 0) == (high is None) else "at most"
    if (side, abs(gap)) == ("at least", 1):
        return way, "than", True
    return f"{side} {abs(gap)} {way}", "than", abs(gap) > 1


def _rival_seats(own: _Deed, rival: _Deed, scene: Scene) -> str:
    if isinstance(rival.seats, AllBut) and rival.seats.seat == own.seats:
        return "all the other players together"
    return scene.together(rival.seats) if rival.seats else "the whole crew"


def _does(deed: _Deed, so_far: bool) -> str:
    are_many = isinstance(deed.seats, AllBut | Owners)
    if so_far:
        return f"{'have' if are_many else 'has'} {_DONE[deed.verb]}"
    return deed.verb + "s" * (not are_many)


def balance(tally: Tally, lead: int, scene: Scene) -> Clause:
    """No seat's tally, of which this is one, is ever more than so many above another's."""
    deed = _Deed.of(tally)
    things = _things(deed.without(deed.tests), scene, plural=lead > 0)
    more = f"{things} more" if isinstance(tally, Tricks) else f"more {things}"
    said = Clause("nobody", "may", f"ever have won {lead + 1} {more} than anyone else")
    return said.opened(*tallies.counting(deed.tests, scene))
