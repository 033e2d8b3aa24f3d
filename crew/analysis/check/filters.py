"""Keys of a goal, and words in them, that can never matter. The solver decides each."""

from collections.abc import Iterator
from itertools import chain, groupby

from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Example, Inquiry, Refutation, Reply, grounds_of
from crew.constraints import Unknown
from crew.engine.deal import misfits
from crew.files.amending import Omission, omissions, place_name, rereader
from crew.files.claims import FILTERS
from crew.files.node import quoted
from crew.model.goals import AnyOf, ByCrewSize, Goal
from crew.model.table import CREW_SIZES, Table
from crew.model.wording import listed
from crew.shortcuts.demands import Demand


def idle_filters(inquiry: Inquiry, goal: Goal) -> Iterator[Finding | Unknown]:
    """What can be left out of a goal, one thing at a time, with every game judged as before.

    A goal that every game meets has a finding of its own.
    """
    table, reread = inquiry.table, rereader(inquiry.table, goal)
    if not isinstance(inquiry.ask([], missed=[Demand(goal)]), Example):
        return
    idle: list[tuple[Omission, list[Reply]]] = []
    for omission in omissions(goal, table.seats):
        gone = (each.place for each, _ in idle if each.word is None)
        if any(omission.place[: len(place)] == place for place in gone):
            continue
        less = reread(omission.keys)
        if less is None or less.claim == goal.claim:
            continue
        replies = list(_judged_apart(inquiry, goal, less, _is_for_all_crews(goal, omission)))
        if isinstance(replies[-1], Refutation):
            idle.append((omission, replies))
        elif isinstance(replies[-1], Unknown):
            yield replies[-1]
    for place, group in groupby(idle, lambda each: each[0].place):
        here = list(group)
        words = [omission.word for omission, _ in here if omission.word is not None]
        spelt = listed(quoted(word) if isinstance(word, str) else word for word in words)
        what = f"{spelt} in " * bool(words) + place_name(place)
        which = "any one of them" if len(words) > 1 else "it"
        sentence = (
            f"In {named(goal)}, {what} can never matter: "
            f"without {which}, every game of this crew is judged the same."
        )
        grounds = grounds_of(reply for _, replies in here for reply in replies)
        details = {"place": list(place), "words": words}
        yield Finding("idle-filter", sentence, (goal.id,), details=details, grounds=grounds)


def _is_for_all_crews(goal: Goal, omission: Omission) -> bool:
    """Whether it is no news that this crew alone can do without it.

    That is so in a goal with a number for each crew size, and of a whole filter on the cards or
    players of a trick, since the size of a trick can make one idle that the next crew needs.
    """
    is_filter = omission.word is None and omission.place[-1] in {*FILTERS} - {"at", "not_at"}
    return is_filter or isinstance(goal.claim, ByCrewSize)


def _judged_apart(inquiry: Inquiry, goal: Goal, other: Goal, all_crews: bool) -> Iterator[Reply]:
    """A game that meets just one of two goals, after the refutations for any crews without one."""
    table, either = inquiry.table, Goal(goal.id, AnyOf((goal.claim, other.claim)))
    sizes = CREW_SIZES["standard"] if all_crews else ()
    crews = (Table.of(table.mission, size, rulings=table.rulings) for size in reversed(sizes))
    others = (crew for crew in crews if crew.seats != table.seats and not any(misfits(crew)))
    for asking in chain([inquiry], map(inquiry.about, others)):
        reply = asking.ask([Demand(either)], missed=[Demand(goal), Demand(other)])
        yield reply
        if not isinstance(reply, Refutation):
            return
