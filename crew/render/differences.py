"""One tally against another in words: more, fewer and as many."""

from typing import Final

from crew.model.goals import (
    COMMANDER,
    AllBut,
    Member,
    Owners,
    Tally,
    Tricks,
)
from crew.render import tallies
from crew.render.deeds import Clause, Deed, things
from crew.render.scene import EVERY_OTHER, Scene

_DONE: Final = {"win": "won", "lead": "led"}


def difference(
    own: Deed, rival: Deed, low: int | None, high: int | None, scene: Scene, so_far: bool = False
) -> Clause:
    """One tally less the other is at least `low`, or at most `high`, or both if they are equal.

    Tests that the two share are said once, in front. A tally without any is said to be "in all".
    """
    if _remoteness(rival, scene) < _remoteness(own, scene):
        low, high = (None if side is None else -side for side in (high, low))
        return difference(rival, own, low, high, scene, so_far)
    shared = [test for test in own.tests if test in rival.tests]
    own, rival = own.without(shared), rival.without(shared)
    amount, than, plural = _margin(low, high)
    these = things(own, scene, plural) + " in all" * bool(rival.tests and not own.tests)
    those = things(rival, scene) + " in all" * bool(own.tests and not rival.tests)
    if those.startswith("of ") and not these.startswith("of "):
        those = f"cards among {those.removeprefix('of ')}"
    if (own.seats, own.verb) != (rival.seats, rival.verb):
        is_same = (own.verb, things(own, scene)) == (rival.verb, things(rival, scene))
        those = _rival_seats(own, rival, scene) + f" {_does(rival, so_far)} {those}" * (not is_same)
    elif these.startswith("tricks in the") and those.startswith("tricks in the"):
        those = those.removeprefix("tricks ")
    verb = f"have {_DONE[own.verb]}" if so_far else own.verb
    said = own.said("must", f"{verb} {amount} {these} {than} {those}", scene)
    return said.opened(*tallies.counting(shared, scene))


def _remoteness(deed: Deed, scene: Scene) -> int:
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


def _rival_seats(own: Deed, rival: Deed, scene: Scene) -> str:
    if isinstance(rival.seats, AllBut) and rival.seats.seat == own.seats:
        return "all the other players together"
    return scene.together(rival.seats) if rival.seats else "the whole crew"


def _does(deed: Deed, so_far: bool) -> str:
    are_many = isinstance(deed.seats, AllBut | Owners)
    if so_far:
        return f"{'have' if are_many else 'has'} {_DONE[deed.verb]}"
    return deed.verb + "s" * (not are_many)


def balance(tally: Tally, lead: int, scene: Scene) -> Clause:
    """No seat's tally, of which this is one, is ever more than so many above another's."""
    deed = Deed.of(tally)
    what = things(deed.without(deed.tests), scene, plural=lead > 0)
    more = f"{what} more" if isinstance(tally, Tricks) else f"more {what}"
    said = Clause("nobody", "may", f"ever have won {lead + 1} {more} than anyone else")
    return said.opened(*tallies.counting(deed.tests, scene))
