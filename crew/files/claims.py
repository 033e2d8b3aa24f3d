"""What the keys of a goal say, in the core of `crew.model.goals`."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Final, NamedTuple

from crew.model.cards import THAT
from crew.model.goals import (
    CREW,
    AddingUpTo,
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
    Seats,
    SizeOf,
    Tally,
    Test,
    Tricks,
    UntilTasksDone,
    WonBy,
    WonWith,
)

EACH: Final[dict[str, Seats]] = {"each": Everyone(), "each-owner": Owners()}
THAT_PLAYER: Final = "that player"
EACH_OTHER: Final = "each other"
IN_A_ROW: Final = "tricks-in-a-row"


class Side(NamedTuple):
    """What a bound's key says: at least so much, at most, or both, once `plus` is added."""

    at_least: bool
    at_most: bool
    plus: int = 0


SIDES: Final = {
    "exactly": Side(True, True),
    "at_least": Side(True, False),
    "at_most": Side(False, True),
    "as_many_as": Side(True, True),
    "more_than": Side(True, False, 1),
    "fewer_than": Side(False, True, -1),
}
BOUNDS: Final = tuple(SIDES)
PARTS: Final = ("any_of", "all_of")
AROUND: Final = ("for_each", "for_some", "in_every", "in_some", "until", "when")
"""Keys that speak of all the parts together. The parts take over every other key."""

_PLAYER, _OTHER = Member("the player"), Member("the other")
"""Names for the seats of a `ForEachSeat`. No role's name has a space."""


class Keys(tuple[tuple[str, Any], ...]):
    """A table of a goal, read and checked."""


class ByCrew(NamedTuple):
    """A value for each number of seats."""

    three: Any
    four: Any
    five: Any


@dataclass(frozen=True)
class OwnBid:
    """The bound `bid`, where bids are for roles."""


def for_crews(value: Any) -> list[Any]:
    """A value as it is with three, four and five seats."""
    if isinstance(value, ByCrew):
        return list(value)
    if type(value) in (tuple, Keys) and value:
        return [type(value)(parts) for parts in zip(*map(for_crews, value), strict=True)]
    return [value] * 3


def claim_of(keys: Mapping[str, Any]) -> Claim:
    """The claim that a goal's keys spell, once they are read and checked."""
    three, four, five = (_claim(dict(each), {}) for each in for_crews(Keys(keys.items())))
    return three if three == four == five else ByCrewSize((three, four, five))


def taken_over(keys: Mapping[str, Any]) -> dict[str, Any]:
    """What the parts of a goal share."""
    return {key: value for key, value in keys.items() if key not in (*AROUND, *PARTS)}


def _claim(own: Mapping[str, Any], shared: Mapping[str, Any]) -> Claim:
    keys = {**shared, **own}
    claim: Claim
    if "any_of" in own or "all_of" in own:
        parts = own.get("any_of") or own["all_of"]
        claims = tuple(_claim(dict(part), taken_over(keys)) for part in parts)
        claim = AnyOf(claims) if "any_of" in own else AllOf(claims)
    elif "win_in_order" in keys:
        claim = AtTheEnd(
            InOrder(order := keys["win_in_order"], tally_of(keys).tests), SizeOf(NamedCards(order))
        )
    elif "max_lead" in keys:
        ahead, behind = (tally_of({**keys, "winner": seat}) for seat in (THAT_PLAYER, EACH_OTHER))
        level = AfterEveryTrick(ahead, Rival(behind, keys["max_lead"]))
        claim = ForEachSeat(
            _PLAYER.role, Everyone(), ForEachSeat(_OTHER.role, AllBut(_PLAYER), level)
        )
    else:
        claims = (*_against_numbers(keys), *_against_rivals(keys))
        claim = AllOf(claims) if len(claims) > 1 else claims[0]
    return _around(claim, own)


def _around(claim: Claim, own: Mapping[str, Any]) -> Claim:
    """From the inside out: runs, `for_some`, `for_each`, each winner, and the lapse."""
    if "in_every" in own:
        claim = InEveryRun(own["in_every"], claim)
    if "in_some" in own:
        claim = InSomeRun(own["in_some"], claim)
    for key, of_sets in ("for_some", ForSomeSet), ("for_each", ForEachSet):
        for kind in reversed(own.get(key, ())):
            if (word := f"that {kind}") in THAT:
                claim = of_sets(word, tuple(NamedCards((each,)) for each in THAT[word]), claim)
            elif key == "for_some":
                claim = ForSomeSeat(_PLAYER.role, claim)
            else:
                claim = ForEachSeat(_PLAYER.role, Everyone(), claim)
    if own.get("winner") in EACH:
        claim = ForEachSeat(_PLAYER.role, EACH[own["winner"]], claim)
    return UntilTasksDone(claim) if "until" in own else claim


def _seat(word: str) -> Member:
    return {**dict.fromkeys([*EACH, THAT_PLAYER], _PLAYER), EACH_OTHER: _OTHER}.get(
        word, Member(word)
    )


def _seats(word: str) -> Seats:
    return AllBut(_seat(word.removeprefix("not "))) if word.startswith("not ") else _seat(word)


def _range(bounds: Mapping[str, Any]) -> tuple[Any, Any]:
    """The lowest and highest that some bounds allow, where at most one says each."""
    least, most = 0, None
    for key, bound in bounds.items():
        at_least, at_most, plus = SIDES[key]
        least = (bound + plus if plus else bound) if at_least else least
        most = (bound + plus if plus else bound) if at_most else most
    return least, most


def _containing(value: CardSet | tuple[Keys, ...]) -> Iterator[Test]:
    if not isinstance(value, tuple):
        yield Containing(value)
        return
    for part in map(dict, value):
        numbers = {key: part[key] for key in BOUNDS if isinstance(part.get(key), int)}
        sets = {key: part[key] for key in BOUNDS if key in part and key not in numbers}
        yield from (Containing(part["of"], *_range(each)) for each in (numbers, sets) if each)
        yield from () if numbers or sets else [Containing(part["of"])]


_TESTS: Final[dict[str, Callable[[Any], Iterator[Test] | list[Test]]]] = {
    "winner": lambda word: [] if word == CREW else [WonBy(_seats(word))],
    "led_by": lambda word: [] if word == CREW else [LedBy(_seats(word))],
    "won_with": lambda cards: [WonWith(cards)],
    "led_with": lambda cards: [LedWith(cards)],
    "ended_with": lambda cards: [EndedWith(cards)],
    "played": lambda plays: [PlayedBy(_seats(word), cards) for word, cards in plays],
    "containing": _containing,
    "every_card": lambda cards: [Containing(cards, AllCards())],
    "sum": lambda bounds: [AddingUpTo(*_range(dict(bounds)))],
    "at": lambda tricks: [At(tricks)],
    "not_at": lambda tricks: [NotAt(tricks)] if tricks else [],
}
FILTERS: Final = tuple(_TESTS)


def tally_of(keys: Mapping[str, Any]) -> Tally:
    tests = tuple(test for key in _TESTS if key in keys for test in _TESTS[key](keys[key]))
    if keys.get("count", "cards" if "of" in keys else "tricks") == "cards":
        return CardsWon(keys.get("of", AllCards()), tests)
    return Tricks(tests)


def _against_numbers(keys: Mapping[str, Any]) -> Iterator[Claim]:
    tally = tally_of(keys)

    def bound(written: Any) -> Bound:
        if isinstance(written, OwnBid):
            return BidOf(Member(keys["winner"]))
        if written == "bid":
            return BidFor(_seat(keys["winner"]))
        if written == "all":
            return SizeOf(tally.cards if isinstance(tally, CardsWon) else keys["won_with"])
        return int(written)

    bounds = {k: bound(keys[k]) for k in BOUNDS if k in keys and not isinstance(keys[k], Keys)}
    least, most = _range(bounds)
    if bounds and keys["count"] != IN_A_ROW:
        yield AtTheEnd(tally, least, most)
    elif bounds:
        yield from [InSomeRun(least, AtTheEnd(tally, least))] if least else []
        yield from [AtTheEnd(tally)] if not least and most is None else []
        yield from [] if most is None else [InEveryRun(most + 1, AtTheEnd(tally, 0, most))]


def _against_rivals(keys: Mapping[str, Any]) -> Iterator[Claim]:
    """A rival is the same count with some keys changed."""
    own = tally_of(keys)
    for key in (key for key in BOUNDS if isinstance(keys.get(key), Keys)):
        changes = dict(keys[key])
        rival = tally_of({**keys, **changes})
        *sides, plus = SIDES[key]
        compared = _always if keys.get("always") else _at_the_end
        claim = compared(own, rival, plus + changes.get("plus", 0), *sides)
        if changes.get("winner") == EACH_OTHER:
            claim = ForEachSeat(_OTHER.role, AllBut(_seat(keys["winner"])), claim)
        yield claim


def _at_the_end(own: Tally, rival: Tally, plus: int, at_least: bool, at_most: bool) -> Claim:
    """A rival with fewer than none more is said the other way round."""
    if plus < 0:
        return _at_the_end(rival, own, -plus, at_most, at_least)
    bound = Rival(rival, plus)
    return AtTheEnd(own, bound if at_least else 0, bound if at_most else None)


def _always(own: Tally, rival: Tally, plus: int, at_least: bool, at_most: bool) -> Claim:
    sides = [(rival, own, -plus)] * at_least + [(own, rival, plus)] * at_most
    claims = [AfterEveryTrick(a, Rival(b, max(n, 0)), max(-n, 0)) for a, b, n in sides]
    return AllOf(tuple(claims)) if len(claims) > 1 else claims[0]
