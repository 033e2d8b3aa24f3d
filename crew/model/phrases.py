"""Walking and rewriting a goal, whatever it is made of."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import lru_cache
from types import UnionType
from typing import Any, NamedTuple, TypeVar, cast

from crew.model.cards import DECK, Card
from crew.model.goals import (
    AllOf,
    AnyOf,
    At,
    ByCrewSize,
    Claim,
    ForEachSeat,
    ForEachSet,
    ForSomeSeat,
    ForSomeSet,
    InEveryRun,
    InSomeRun,
    Member,
    NamedCards,
    Phrase,
    PlainClaim,
    SeatBySeat,
    SeatNumber,
    Tally,
)

_T = TypeVar("_T")


def _parts(value: object) -> Iterable[object]:
    """What a value is made of. Anything that could hide a card or a seat is refused."""
    if isinstance(value, Phrase):
        return [getattr(value, name) for name in cast(Any, value).__dataclass_fields__]
    if isinstance(value, tuple):
        return value
    if value is None or isinstance(value, int | str):
        return ()
    raise TypeError(f"a phrase is made of phrases, tuples, numbers and words, and not {value!r}")


def found_in(value: object, kind: type | UnionType) -> list[Any]:
    """Every part of one kind in a phrase or a tuple of them, the outermost first."""
    found = [value] if isinstance(value, kind) else []
    for part in _parts(value):
        found += found_in(part, kind)
    return found


def cards_named(value: object) -> list[frozenset[Card]]:
    """The fixed sets of cards that a phrase tells from the rest, removed cards included."""
    sets = [named.cards for named in found_in(value, NamedCards)]
    return list(dict.fromkeys([*sets, *(frozenset([card]) for card in found_in(value, Card))]))


def rewritten(value: _T, change: Callable[[Phrase], Phrase]) -> _T:
    """The same with each phrase changed, the innermost first."""
    parts = tuple(rewritten(part, change) for part in _parts(value))
    if isinstance(value, Phrase):
        return cast(_T, change(type(value)(*parts)))
    return cast(_T, parts) if parts else value


class Unrolled(NamedTuple):
    """A claim at one table, and each of its tallies once."""

    claim: PlainClaim
    tallies: tuple[Tally, ...]


@lru_cache(maxsize=1024)
def unrolled(claim: Claim, seats: int, tricks: int, deck: tuple[Card, ...] = DECK) -> Unrolled:
    """A claim spelt out seat by seat, set by set and run by run.

    A run longer than the deal is the deal.
    """

    def spelt_out(phrase: Phrase) -> Phrase:
        match phrase:
            case ForEachSeat(name, among, each):
                return SeatBySeat(among, tuple(_for_seat(each, name, n) for n in range(seats)))
            case ForSomeSeat(name, each):
                return AnyOf(tuple(_for_seat(each, name, n) for n in range(seats)))
            case ForEachSet(word, sets, each) | ForSomeSet(word, sets, each):
                in_game = [cards for cards in sets if not cards.cards.isdisjoint(deck)] or sets
                parts = tuple(_for_set(each, word, cards) for cards in in_game)
                return AllOf(parts) if isinstance(phrase, ForEachSet) else AnyOf(parts)
            case InEveryRun(length, each) | InSomeRun(length, each):
                length = min(length, tricks)
                runs = (range(first, first + length) for first in range(1, tricks - length + 2))
                joined = AllOf if isinstance(phrase, InEveryRun) else AnyOf
                return joined(tuple(in_run(each, run) for run in runs))
            case ByCrewSize(claims):
                return claims[seats - 3]
        return phrase

    tallies: dict[Tally, Tally] = {}

    def shared(phrase: Phrase) -> Phrase:
        """Equal tallies become one object, which is quicker to look up."""
        return tallies.setdefault(phrase, phrase) if isinstance(phrase, Tally) else phrase

    plain = cast("PlainClaim", rewritten(rewritten(claim, spelt_out), shared))
    return Unrolled(plain, tuple(tallies))


def _for_seat(claim: Claim, name: str, seat: int) -> Any:
    return rewritten(claim, lambda phrase: SeatNumber(seat) if phrase == Member(name) else phrase)


def _for_set(claim: Claim, word: str, cards: NamedCards) -> Claim:
    def spelt(words: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(new for old in words for new in (cards.words if old == word else [old]))

    def filled(phrase: Phrase) -> Phrase:
        if isinstance(phrase, NamedCards):
            return NamedCards(spelt(phrase.words), spelt(phrase.but))
        return phrase

    return rewritten(claim, filled)


def in_run(claim: Claim, run: range) -> Claim:
    """The claim with only these tricks counted."""

    def narrowed(phrase: Phrase) -> Phrase:
        if isinstance(phrase, Tally):
            return replace(phrase, tests=(*phrase.tests, At(tuple(run))))
        return phrase

    return rewritten(claim, narrowed)
