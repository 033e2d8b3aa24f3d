"""What the keys of a goal say, in the core of `crew.model.goals`."""

from collections.abc import Callable, Mapping
from typing import Any, Final

from crew.model.goals import (
    AfterEveryTrick,
    AllBut,
    AllCards,
    At,
    AtTheEnd,
    BidFor,
    Bound,
    CardSet,
    CardsWon,
    Claim,
    Containing,
    Everyone,
    ForEachSeat,
    InEveryRun,
    InOrder,
    InSomeRun,
    LedWith,
    Member,
    NamedCards,
    NotAt,
    Owners,
    Rival,
    Seats,
    SizeOf,
    TaskCards,
    Test,
    Tricks,
    UntilTasksDone,
    WonBy,
    WonWith,
)

EACH: Final[dict[str, Seats]] = {"each": Everyone(), "each-owner": Owners()}
_PLAYER, _OTHER = Member("the player"), Member("the other")
"""Names for the seats of a `ForEachSeat`. No role's name has a space."""


def _cards(words: Any) -> CardSet:
    if isinstance(words, str) and words.startswith("task"):
        return TaskCards(*words.split()[1:])  # type: ignore[arg-type]
    return NamedCards((words,) if isinstance(words, str) else words)


def _seats(winner: str) -> Seats:
    if winner.startswith("not "):
        return AllBut(Member(winner.removeprefix("not ")))
    return _PLAYER if winner in EACH else Member(winner)


_TESTS: Final[dict[str, Callable[[Any], Test]]] = {
    "winner": lambda winner: WonBy(_seats(winner)),
    "won_with": lambda words: WonWith(_cards(words)),
    "led_with": lambda words: LedWith(_cards(words)),
    "containing": lambda words: Containing(_cards(words)),
    "at": At,
    "not_at": NotAt,
}


def claim_of(keys: Mapping[str, Any]) -> Claim:
    """The claim that a goal's keys spell, once they are read and checked."""
    if "win_in_order" in keys:
        return AtTheEnd(InOrder(keys["win_in_order"]), SizeOf(NamedCards(keys["win_in_order"])))
    if "max_lead" in keys:
        ahead, behind = (Tricks((WonBy(seat),)) for seat in (_PLAYER, _OTHER))
        level = AfterEveryTrick(ahead, Rival(behind, keys["max_lead"]))
        return ForEachSeat(
            _PLAYER.role, Everyone(), ForEachSeat(_OTHER.role, AllBut(_PLAYER), level)
        )
    claim = _count(keys)
    if "in_every" in keys:
        claim = InEveryRun(keys["in_every"], claim)
    if "in_some" in keys:
        claim = InSomeRun(keys["in_some"], claim)
    if keys.get("winner") in EACH:
        claim = ForEachSeat(_PLAYER.role, EACH[keys["winner"]], claim)
    return UntilTasksDone(claim) if "until" in keys else claim


def _count(keys: Mapping[str, Any]) -> Claim:
    tests = tuple(test(keys[key]) for key, test in _TESTS.items() if key in keys)
    named = keys.get("of", keys.get("won_with"))
    cards = AllCards() if named is None else _cards(named)

    def bound(key: str) -> Bound | None:
        written = keys.get("exactly", keys.get(key))
        if written == "bid":
            return BidFor(_PLAYER if keys["winner"] in EACH else Member(keys["winner"]))
        return SizeOf(cards) if written == "all" else written

    tally = Tricks(tests) if keys["count"] == "tricks" else CardsWon(cards, tests)
    return AtTheEnd(tally, bound("at_least") or 0, bound("at_most"))
