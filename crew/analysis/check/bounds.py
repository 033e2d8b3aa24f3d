"""The nearest bounds that would mend an impossible mission."""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any, TypeAlias

from crew.analysis.check.report import Finding, named
from crew.analysis.inquiry import Example, Inquiry, Reply, grounds_of
from crew.constraints import Impossible, Unknown
from crew.files import amending
from crew.files.amending import Place, number_in, with_number
from crew.files.claims import SIDES, Keys
from crew.files.goals import value_data
from crew.model.goals import CardsWon, Goal, SizeOf
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.wording import listed
from crew.render.goals import goal_sentence
from crew.shortcuts.demands import Demand, demands_of, size_at

_Bounds: TypeAlias = Mapping[str, Any]


def nearest_bounds(
    inquiry: Inquiry, goal: Goal, clash: Sequence[Demand]
) -> Iterator[Finding | Unknown]:
    """The least changes to one goal's bounds that make the mission possible.

    Where a second conflict remains whatever the bound, they are those that end this one. A bound
    with which every game meets the goal, or the part of it that has the bound, mends nothing.
    """
    table, others = inquiry.table, _without(demands_of(inquiry.table), goal)
    replies: list[Reply] = [inquiry.ask(others)]
    whole = not isinstance(replies[0], Impossible)
    others = others if whole else _without(clash, goal)
    keys, reread = Keys(goal.keys), amending.rereader(table, goal)
    unknown = False

    def has_game(met: Sequence[Demand], missed: Sequence[Demand] | None = None) -> bool:
        nonlocal unknown
        answer = Unknown() if unknown else inquiry.ask(met, missed)
        unknown = isinstance(answer, Unknown)
        replies.append(answer)
        return isinstance(answer, Example)

    def changes(place: Place, written: _Bounds) -> Iterator[tuple[Goal, Place, _Bounds]]:
        def works(bounds: _Bounds) -> bool | None:
            changed = reread(amending.with_bounds(keys, place, bounds))
            return has_game([*others, Demand(changed)]) if changed else None

        for bounds in _eased(table, goal, written, works):
            changed, alone = (
                reread(amending.with_bounds(keys, place, bounds, a)) for a in (False, True)
            )
            if changed and alone and has_game([], [Demand(alone)]):
                yield changed, place, written

    found = [each for bounds in amending.bounds_of(keys) for each in changes(*bounds)]
    if unknown:
        yield Unknown()
        return
    for changed, place, written in {each[0]: each for each in found}.values():
        bounds = value_data(Keys(dict(amending.bounds_of(Keys(changed.keys)))[place].items()))
        where = f"{amending.place_name(place)} in " * bool(place) + named(goal)
        effect = "makes the mission possible" if whole else "ends this conflict. Another remains"
        as_before = {*amending.spelt(value_data(Keys(written.items())))}
        lines = [line for line in amending.spelt(bounds) if line not in as_before]
        sentence = f"In {where}, {listed(lines)} is the nearest bound that {effect}."
        if written.keys() - bounds.keys():
            sentence += " Write it in the place of the bound that is there."
        sentence += f" The goal then reads: {goal_sentence(changed, table)}"
        example, game = inquiry.ask([*others, Demand(changed)]), None
        if whole and isinstance(example, Example):
            goals = tuple(changed if each == goal else each for each in table.mission.goals)
            mended = replace(table.mission, goals=goals, number=None, name=None)
            game = example.game(replace(table, mission=mended), "won")
        details = {"bounds": bounds, "mends_mission": whole, "place": list(place)}
        yield Finding(
            "nearest-bound", sentence, (goal.id,), None, game, details, grounds_of(replies)
        )


def _without(demands: Sequence[Demand], goal: Goal) -> list[Demand]:
    return [demand for demand in demands if demand.part != goal]


def _eased(
    table: Table, goal: Goal, written: _Bounds, works: Callable[[_Bounds], bool | None]
) -> Iterator[_Bounds]:
    """Each bound eased by as little as works. Those that no file can hold are None to `works`.

    A goal that asks for some still asks for some, and one that allows none asks for none.
    """
    claim, seats = table.unrolled(goal).claim, table.seats
    most = len(table.deck) if found_in(claim, CardsWon) else table.tricks
    sizes = {size_at(table, bound.cards) for bound in found_in(claim, SizeOf)}
    if len(sizes) == 1:
        written = {key: min(sizes) if bound == "all" else bound for key, bound in written.items()}
    for key, bound in written.items():
        number, is_rival = number_in(bound, seats), isinstance(bound, Keys)
        says = SIDES.get(key, SIDES["at_most"])  # As "max_lead" does.
        is_exact = says.at_least and says.at_most
        kept = {other: written[other] for other in written if other != key}
        if is_exact and not is_rival and not {"at_least", "at_most"} & {*kept}:
            kept |= {"at_most": bound} if bound == 0 else {"at_least": bound, "at_most": bound}
        elif is_exact:
            continue
        if not isinstance(number, int):
            continue
        for side in ("at_least", "at_most") if is_exact else (key,):
            least = -most if is_rival else 1 - says.plus
            lower = range(min(number - 1, most), least - 1, -1)
            numbers = lower if says.at_least and side != "at_most" else range(number + 1, most + 2)
            tries = [kept | {side: with_number(bound, seats, each)} for each in numbers]
            for bounds in _first(tries, lambda bounds: works(bounds) is not False):
                exact = {**written, key: bounds[side]}
                yield exact if is_exact and number and works(exact) else bounds


def _first(tries: Sequence[_Bounds], is_enough: Callable[[_Bounds], bool]) -> Sequence[_Bounds]:
    """The first of ever easier bounds that is easy enough, which is often the first of all."""
    if not tries or is_enough(tries[0]):
        return tries[:1]
    place = bisect_left(tries, True, lo=1, key=is_enough)
    return tries[place : place + 1]
