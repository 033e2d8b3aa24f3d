"""The 96 tasks of The Crew: Mission Deep Sea, written straight in the core of goals."""

from crew.model.cards import COLOURS
from crew.model.goals import (
    AddingUpTo,
    AllBut,
    AllOf,
    AnyOf,
    At,
    AtTheEnd,
    BidFor,
    ByCrewSize,
    CardsWon,
    Containing,
    ForEachSeat,
    InEveryRun,
    InSomeRun,
    LedBy,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Rival,
    SizeOf,
    Tricks,
    WonBy,
    WonWith,
)

OWNER, COMMANDER, OTHER = Member("owner"), Member("commander"), Member("the other")
NUMBERS = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "seven": 7}


def named(words):
    return NamedCards(tuple(words.split()))


def pile(words):
    return CardsWon(named(words), (WonBy(OWNER),))


def tricks(*tests, of=OWNER):
    return Tricks((WonBy(of), *tests))


def exactly(tally, number):
    return AtTheEnd(tally, number, number)


def every(words):
    return AtTheEnd(pile(words), SizeOf(named(words)))


def none(words):
    return exactly(pile(words), 0)


def some_trick(*tests):
    return AtTheEnd(tricks(*tests), 1)


def without(words):
    return Containing(named(words), 0, 0)


def more(tally, than):
    return AtTheEnd(tally, Rival(than, 1))


def both(*claims):
    return AllOf(claims)


def wins(*numbers):
    return exactly(tricks(At(numbers)), len(numbers))


def in_a_row(length):
    return InSomeRun(length, AtTheEnd(tricks(), length))


def by_sum(*bounds):
    return ByCrewSize(tuple(some_trick(without("rockets"), AddingUpTo(*b)) for b in bounds))


def equal_in_a_trick(one, other):
    return some_trick(Containing(named(one)), Containing(named(one), named(other), named(other)))


def never_leads(words):
    return exactly(Tricks((LedBy(OWNER), LedWith(named(words)))), 0)


def _cards(name):
    """`green-3-yellow-4-5` is `G3 Y4 Y5`."""
    suit = None
    for word in name.split("-"):
        if word.isdigit():
            yield suit + word
        else:
            suit = word[0].upper()


_NAMED_CARDS = """pink-3 yellow-1 blue-4 green-6 rocket-3 pink-1-green-7 pink-5-yellow-6
    pink-8-blue-5 pink-9-yellow-8 blue-6-yellow-7 green-5-blue-8 yellow-9-blue-7 blue-1-2-3
    green-3-yellow-4-5"""
_FORBIDDEN = """pink green yellow pink-or-blue yellow-or-green rockets 1s 5s 9s 8s-or-9s
    1s-2s-or-3s"""
_AT_LEAST = "two-7s three-5s three-9s five-pink seven-yellow"
_EXACTLY = "two-9s three-6s one-pink two-blue two-green two-rockets three-rockets"

TASKS = {
    **{name: every(" ".join(_cards(name))) for name in _NAMED_CARDS.split()},
    **{f"all-{rank}": every(rank) for rank in ("3s", "9s")},
    **{f"no-{n}": none(n.replace("-or", "").replace("-", " ")) for n in _FORBIDDEN.split()},
    **{
        f"at-least-{count}-{words}": AtTheEnd(pile(words), NUMBERS[count])
        for count, words in (name.split("-") for name in _AT_LEAST.split())
    },
    **{
        f"exactly-{count}-{words}": exactly(pile(words), NUMBERS[count])
        for count, words in (name.split("-") for name in _EXACTLY.split())
    },
    "exactly-one-rocket": exactly(pile("rockets"), 1),
    "exactly-one-pink-one-green": both(exactly(pile("pink"), 1), exactly(pile("green"), 1)),
    "every-colour": both(*(AtTheEnd(pile(colour), 1) for colour in COLOURS)),
    "whole-colour": AnyOf(tuple(map(every, COLOURS))),
    **{f"only-rocket-{n}": both(every(f"R{n}"), exactly(pile("rockets"), 1)) for n in (1, 2)},
    "more-pink-than-green": more(pile("pink"), pile("green")),
    "more-yellow-than-blue": more(pile("yellow"), pile("blue")),
    "equal-pink-yellow": both(
        exactly(pile("pink"), Rival(pile("yellow"))), AtTheEnd(pile("pink"), 1)
    ),
    **{f"win-with-{n}": some_trick(WonWith(named(f"{n}s"))) for n in (2, 3, 5, 6)},
    "capture-5-with-7": some_trick(WonWith(named("7s")), Containing(named("5s"))),
    "capture-6-with-6": some_trick(WonWith(named("6s")), Containing(named("6s"), 2)),
    "capture-8-with-4": some_trick(WonWith(named("4s")), Containing(named("8s"))),
    "pink-7-with-rocket": some_trick(WonWith(named("rockets")), Containing(named("P7"))),
    "green-9-with-rocket": some_trick(WonWith(named("rockets")), Containing(named("G9"))),
    "green-2-in-last-trick": some_trick(At(("last",)), Containing(named("G2"))),
    "trick-all-under-7": some_trick(without("7s 8s 9s rockets")),
    "trick-all-over-5": some_trick(without("1s 2s 3s 4s 5s rockets")),
    "trick-all-even": some_trick(without("1s 3s 5s 7s 9s rockets")),
    "trick-all-odd": some_trick(without("2s 4s 6s 8s rockets")),
    "sum-under-8-12-16": by_sum((0, 7), (0, 11), (0, 15)),
    "sum-over-23-28-31": by_sum((24,), (29,), (32,)),
    "sum-22-or-23": some_trick(without("rockets"), AddingUpTo(22, 23)),
    "trick-equal-pink-blue": equal_in_a_trick("pink", "blue"),
    "trick-equal-green-yellow": equal_in_a_trick("green", "yellow"),
    "never-lead-pink-green": never_leads("pink green"),
    "never-lead-pink-yellow-blue": never_leads("pink yellow blue"),
    "first-trick": wins(1),
    "first-two-tricks": wins(1, 2),
    "first-three-tricks": wins(1, 2, 3),
    "last-trick": wins("last"),
    "first-and-last-trick": wins(1, "last"),
    "only-first-trick": both(wins(1), exactly(tricks(NotAt((1,))), 0)),
    "only-last-trick": both(wins("last"), exactly(tricks(NotAt(("last",))), 0)),
    **{
        f"none-of-first-{count}": exactly(tricks(At(tuple(range(1, NUMBERS[count] + 1)))), 0)
        for count in ("three", "four", "five")
    },
    "no-tricks": exactly(tricks(), 0),
    "exactly-one-trick": exactly(tricks(), 1),
    "exactly-two-tricks": exactly(tricks(), 2),
    "exactly-four-tricks": exactly(tricks(), 4),
    **dict.fromkeys(["open-bid", "secret-bid"], exactly(tricks(), BidFor(OWNER))),
    "two-in-a-row": in_a_row(2),
    "three-in-a-row": in_a_row(3),
    "exactly-two-in-a-row": both(in_a_row(2), exactly(tricks(), 2)),
    "exactly-three-in-a-row": both(in_a_row(3), exactly(tricks(), 3)),
    "never-two-in-a-row": InEveryRun(2, AtTheEnd(tricks(), 0, 1)),
    "more-than-commander": more(tricks(), tricks(of=COMMANDER)),
    "fewer-than-commander": more(tricks(of=COMMANDER), tricks()),
    "as-many-as-commander": exactly(tricks(), Rival(tricks(of=COMMANDER))),
    "most-tricks": ForEachSeat(OTHER.role, AllBut(OWNER), more(tricks(), tricks(of=OTHER))),
    "fewest-tricks": ForEachSeat(OTHER.role, AllBut(OWNER), more(tricks(of=OTHER), tricks())),
    "more-than-others-together": more(tricks(), tricks(of=AllBut(OWNER))),
}
