"""Which tricks a count takes in, and how many of a thing there are, in words."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Final, NamedTuple, assert_never

from crew.model.cards import DECK, ROCKETS, SET_WORDS
from crew.model.goals import (
    AddingUpTo,
    AllCards,
    At,
    CardSet,
    Containing,
    EndedWith,
    LedBy,
    LedWith,
    NamedCards,
    NotAt,
    PlayedBy,
    Test,
    TrickNumber,
    WonBy,
    WonWith,
)
from crew.model.phrases import found_in
from crew.model.wording import listed
from crew.render.names import all_of, kind_of, noun_for, one_by_one, one_of, pooled
from crew.render.scene import Scene

HALVES: Final = {"first-half", "second-half"}
_TRICK_WORDS: Final = {
    "odd": "the odd-numbered tricks",
    "even": "the even-numbered tricks",
    "first-half": "the first half of the deal",
    "second-half": "the second half of the deal",
    "last-five": "the last 5 tricks",
    "last-four": "the last 4 tricks",
    "last-three": "the last 3 tricks",
    "last-two": "the last 2 tricks",
    "last": "the last trick",
}
_SEVERAL: Final = _TRICK_WORDS.keys() - HALVES - {"last"}
_LONG_RANGE: Final = 5


# --- How many ---


def how_many(least: int, most: int | None) -> str:
    """`exactly 2`, `at most 1`, `22 or 23`."""
    if most is None:
        return f"at least {least}" if least else "any number"
    if least == most:
        return f"exactly {most}" if most else "none"
    if not least:
        return f"at most {most}"
    return f"{least} or {most}" if most == least + 1 else f"at least {least} and at most {most}"


def is_one(least: int, most: int | None) -> bool:
    """Whether a noun after `so_many` is in the singular."""
    return least == 1 if most is None else most == 1 or least == most == 0


def so_many(least: int, most: int | None) -> str:
    """The same before a noun: `no`, `any number of`."""
    number = how_many(least, most)
    return {"none": "no", "any number": "any number of"}.get(number, number)


def as_many(least: object, most: object) -> str:
    """For bounds that are not numbers, of which there is one, or the same on both sides."""
    return f"{'exactly' if least == most else 'at least' if most is None else 'at most'} as many"


def cards_counted(cards: CardSet, least: int, most: int | None, scene: Scene) -> str:
    """`exactly 2 pink cards`, `at least 3 of the 9s`."""
    noun = noun_for(cards, scene.deck, not is_one(least, most))
    if noun and not (noun[0].isdigit() and most != 0):
        return f"{so_many(least, most)} {noun}"
    return f"{how_many(least, most)} of {(all_of if most == 0 else pooled)(cards, scene.deck)}"


def cards_compared(cards: CardSet, scene: Scene, plural: bool = True) -> str:
    """What follows "more" or "as many": `pink cards`, `of the pink and green cards`."""
    return noun_for(cards, scene.deck, plural) or f"of {pooled(cards, scene.deck)}"


# --- Tricks by their places ---


def trick_numbers(tricks: Sequence[TrickNumber], joint: str = "and") -> str:
    """`the first and the last trick`, `tricks 1, 2 and 3`, `trick 8 and the last trick`."""
    if {*tricks} <= {1, "last"}:
        ends = [end for n, end in ((1, "the first"), ("last", "the last")) if n in tricks]
        return f"{listed(ends, joint)} trick" if ends else "no trick at all"
    numbers = sorted(n for n in tricks if isinstance(n, int))
    spans: list[object] = []
    for _, pairs in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]):
        span = [number for _, number in pairs]
        spans += [f"{span[0]} to {span[-1]}"] if len(span) >= _LONG_RANGE else span
    noun = "tricks" if len(numbers) > 1 and joint == "and" else "trick"
    words = [told for word, told in _TRICK_WORDS.items() if word in tricks]
    return listed([f"{noun} {listed(spans, joint)}"] * bool(numbers) + words, joint)


def is_one_trick(tricks: Sequence[TrickNumber]) -> bool:
    return len(tricks) == 1 and (tricks[0] == "last" or isinstance(tricks[0], int))


def some_of(tricks: Sequence[TrickNumber]) -> str | None:
    """What follows "2 of", if the tricks can be named in one breath."""
    if len(tricks) > 1 and {*tricks} == {*range(1, len(tricks) + 1)}:
        return f"the first {len(tricks)} tricks"
    are_numbers = len(tricks) > 1 and all(isinstance(n, int) for n in tricks)
    return (
        trick_numbers(tricks)
        if are_numbers or (len(tricks) == 1 and tricks[0] in _SEVERAL)
        else None
    )


# --- Tricks by what happens in them ---


class _Fact(NamedTuple):
    """What a test says of a trick: after "must", after "a trick", and after "tricks"."""

    must: str
    of_one: str
    of_many: str
    short: str = ""
    """After either noun, where it is the only fact."""


def _being(words: str, short: str = "") -> _Fact:
    return _Fact(f"be {words}", f"that is {words}", f"that are {words}", short or words)


def _holding(cards: str, short: bool = False) -> _Fact:
    told = f"hold {cards}", f"that holds {cards}", f"that each hold {cards}"
    return _Fact(*told, f"containing {cards}" * short)


def lacking(test: Test) -> CardSet | None:
    """The cards of which a trick must have none, if a test says just that."""
    match test:
        case Containing(NamedCards(("colours",), ()), AllCards(), None):
            return NamedCards(("rockets",))
        case Containing(NamedCards(("any",), but), AllCards(), None) if but:
            return NamedCards(but)
        case Containing(cards, 0, 0):
            return cards
    return None


def bars_rockets(test: Test) -> bool:
    """Whether a test says that every card of a trick is a colour card of some kind."""
    match test:
        case Containing(NamedCards() as cards, AllCards(), None):
            return cards.cards.isdisjoint(ROCKETS)
    barred = lacking(test)
    return isinstance(barred, NamedCards) and barred.cards >= {*ROCKETS}


def _containing(test: Containing, scene: Scene) -> Iterator[_Fact]:
    test = Containing(barred, 0, 0) if (barred := lacking(test)) else test
    cards, least, most = test.cards, test.at_least, test.at_most
    match least, most:
        case AllCards(), None:
            only = all_of(cards, scene.deck)
            only = only if one_by_one(cards, scene.deck) else only.replace("the ", "")
            every = f"in which every card is {kind_of(cards, scene.deck)}"
            yield _Fact(f"hold only {only}", every, every)
        case 1, None:
            yield _holding(one_of(cards, scene.deck), short=True)
        case 0, 0 if one_by_one(cards, scene.deck) == 1:
            lacks = (f"{verb} {one_of(cards, scene.deck)}" for verb in ("that lacks", "that lack"))
            yield _Fact(f"lack {one_of(cards, scene.deck)}", *lacks)
        case int(least), int() | None as most:
            yield _holding(cards_counted(cards, least, most, scene), short=most == 0)
        case _ if least not in (0, most) and most is not None:
            yield from _containing(Containing(cards, least), scene)
            yield from _containing(Containing(cards, 0, most), scene)
        case _:
            other = least if most is None else most
            assert not isinstance(other, int)
            these, those = (cards_compared(each, scene) for each in (cards, other))
            yield _holding(f"{as_many(least, most)} {these} as {those}")


def _gathered(tests: Sequence[Test]) -> Iterator[Test | _Fact]:
    """Three or more kinds of card with the same bounds are one fact: `at most 1 each of`."""

    def bounds(test: Test) -> tuple[int, int | None] | None:
        match test:
            case Containing(NamedCards((word,), ()), int(least), int() | None as most):
                return (
                    (least, most) if word in SET_WORDS and word not in DECK and most != 0 else None
                )
        return None

    for shared, group in groupby(tests, bounds):
        alike = list(group)
        words = tuple(cards.words[0] for cards in found_in(tuple(alike), NamedCards))
        if shared and len(alike) > 2:
            yield _holding(f"{how_many(*shared)} each of {all_of(NamedCards(words))}")
        else:
            yield from alike


def _facts(tests: Sequence[Test], scene: Scene) -> Iterator[_Fact]:
    """Who leads, and with what, is one fact."""
    leads = [test.cards for test in tests if isinstance(test, LedWith)]
    leaders = [test.seats for test in tests if isinstance(test, LedBy)]
    by = f" by {scene.any_of(leaders[0])}" if len(leads) == len(leaders) == 1 else ""
    for test in _gathered(tests):
        match test:
            case _Fact():
                yield test
            case LedBy(scene.they) if len(leads) <= 1 == len(leaders):
                card = "".join(f" with {one_of(cards, scene.deck)}" for cards in leads)
                yield _Fact(f"be led by them{card}", *[f"which they lead{card}"] * 2)
            case LedWith() if by and leaders == [scene.they]:
                pass
            case WonBy(seats):
                yield _being(f"won by {scene.any_of(seats)}")
            case LedBy(seats):
                yield from [] if by else [_being(f"led by {scene.any_of(seats)}")]
            case WonWith(cards):
                yield _being(f"won with {one_of(cards, scene.deck)}")
            case LedWith(cards):
                yield _being(f"led with {one_of(cards, scene.deck)}{by}")
            case EndedWith(cards):
                last = one_of(cards, scene.deck)
                yield _Fact(f"end with {last}", f"that ends with {last}", f"that end with {last}")
            case PlayedBy(seats, cards):
                who, card = scene.any_of(seats), one_of(cards, scene.deck)
                plays = f"to which {'they play' if seats == scene.they else f'{who} plays'} {card}"
                comma = "," * (" or " in card or " than " in card)
                yield _Fact(f"hold {card}{comma} played by {who}", plays, plays)
            case Containing():
                yield from _containing(test, scene)
            case AddingUpTo(least, most):
                total = f"up to {how_many(least, most) if most != 0 or least else 0}"
                yield _Fact(f"add {total}", f"that adds {total}", f"that each add {total}")
            case At(tricks) | NotAt(tricks):
                named = trick_numbers(tricks)
                halves = bool(tricks) and {*tricks} <= HALVES
                place = f"{'in ' if halves else 'among ' * (not is_one_trick(tricks))}{named}"
                if isinstance(test, At):
                    yield _being(place, f"in {named}" * is_one_trick(tricks))
                else:
                    yield _being(f"not {place}", f"{'outside' if halves else 'other than'} {named}")
            case _:
                assert_never(test)


def such(noun: str, tests: Sequence[Test], scene: Scene, plural: bool, each: bool = False) -> str:
    """`a trick containing a 9`, `2 tricks that are led with a 1 and that each add up to 12`.

    With `each`, nothing is said in a way that could be about the tricks together.
    """
    facts = list(_facts(tests, scene))
    if len(facts) == 1 and facts[0].short and not (each and facts[0].must.startswith("hold")):
        return f"{noun} {facts[0].short}"
    told = [fact.of_many if plural else fact.of_one for fact in facts]
    for place in reversed(range(1, len(told))):
        if told[place - 1].startswith("that "):
            told[place] = told[place].removeprefix("that ")
    return f"{noun} {_together(told)}".rstrip()


def must(tests: Sequence[Test], scene: Scene) -> str:
    """What follows "a trick must"."""
    return _together([fact.must for fact in _facts(tests, scene)]) or "be played"


def _together(facts: Sequence[str]) -> str:
    """`holds a 9 and no rocket`. The verb is said twice unless the first thing held is short."""
    told = listed(facts)
    if len(facts) > 2 or " or " in told or " played by " in told:
        return told
    return re.sub(
        r"^((?:that |each )*holds? (?:an?|no) \w+(?: \w+)? and) (?:each )?holds?", r"\1", told
    )


def is_one_fact(tests: Sequence[Test], scene: Scene) -> bool:
    return len(list(_facts(tests, scene))) == 1


def won_in(tests: Sequence[Test], scene: Scene, plural: bool = True) -> str:
    """Where cards count: `in the last trick`, `in tricks led with a rocket`."""
    match tests:
        case []:
            return ""
        case [At(tricks) | NotAt(tricks) as test]:
            return f" {'in' if isinstance(test, At) else 'outside'} {trick_numbers(tricks)}"
    return f" in {such('tricks' if plural else 'a trick', tests, scene, plural)}"


def counting(tests: Sequence[Test], scene: Scene) -> tuple[str, ...]:
    """An opening, if there are tests, which sets the other tricks aside for all that follows."""
    times = [test for test in tests if isinstance(test, At | NotAt)]
    others = [test for test in tests if test not in times]
    said = [f"counting only {such('tricks', others, scene, True)}"] if others else []
    for test in times:
        only = (
            "not counting" if isinstance(test, NotAt) else "counting" + " only" * bool(test.tricks)
        )
        said.append(f"{only} {trick_numbers(test.tricks)}")
    return (", and ".join(said),) if said else ()
