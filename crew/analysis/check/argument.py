"""The argument for a conflict: a few facts about every game that clash with the demands.

The totals are asked first, since they give numbers: those of the whole deal, and then those that
tell its tricks apart. After them come games with loose rules. Either solver refutes the demands
from facts that are true of every game, and each sentence is true.

The sentences are an explanation, and not the whole of that refutation. They leave out what the
words mean, and that no seat alone wins more than there is. What is built into the loose games, and
that roles outnumber seats, is added by rule of thumb, and so may be spare.
"""

from bisect import bisect_left
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Final, NamedTuple, TypeAlias, get_args

from crew.analysis.check import reasons
from crew.constraints import Impossible
from crew.constraints.tallies import passes
from crew.logic import Solver, Term, TimeLimit, all_of
from crew.logic.integers import IntegerModel, Linear
from crew.model.goals import (
    COMMANDER,
    AddingUpTo,
    AtTheEnd,
    Containing,
    LedWith,
    Member,
    Tally,
    WonWith,
)
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.shortcuts import loose_games
from crew.shortcuts.counting import grouping
from crew.shortcuts.demands import Demand, DemandTerms, goals_among
from crew.shortcuts.facts import CardSupply, Cited, Fact, Rule, Supply, TrickSupply, out_of_play
from crew.shortcuts.grounds import COUNTED, LOOSE, Grounds
from crew.shortcuts.loose_games import LooseGames, gathered
from crew.shortcuts.loose_totals import LooseTotals
from crew.shortcuts.seating import Seating

_CONFLICTS: Final = 4_000
_CONFLICTS_OF_A_DEAL: Final = 1_000
"""An argument that a solver takes longer to follow is not a short one."""

_Ask: TypeAlias = Callable[[Mapping[Any, Any]], object]
"""A solver's answer under some assumptions."""
_Ending: TypeAlias = tuple[Sequence[Fact], str]
"""The last sentence of an argument, after the facts that it tells."""


class Argument(NamedTuple):
    """True sentences that explain why no game meets the demands."""

    sentences: tuple[str, ...] = ()
    grounds: Grounds = frozenset()


def argument(table: Table, clash: Sequence[Demand], limit: TimeLimit) -> Argument:
    """It has no sentences if none is found with little effort."""
    with limit.enforced():
        atoms, periods = grouping(table, goals_among(clash))
        for each in dict.fromkeys([(frozenset[int]().union(*periods),), periods]):
            if counted := _by_counting(table, LooseTotals(table, clash, atoms, each), limit):
                return counted
        return _by_the_rules(table, clash, limit) or Argument()
    return Argument()


def _needed(ask: _Ask, facts: Mapping[Fact, Any]) -> list[Fact] | None:
    """Facts that refute the question, none of which was found to be spare. None if all do not."""
    kept = sorted(facts, key=_worth_keeping)
    if not isinstance(refuted := ask({fact: facts[fact] for fact in kept}), Impossible):
        return None
    for fact in list(kept):
        others = [each for each in kept if each != fact]
        answer = ask({each: facts[each] for each in others}) if fact in refuted.core else refuted
        if isinstance(answer, Impossible):
            kept, refuted = others, answer
    return kept


def _worth_keeping(fact: Fact) -> tuple[int, int]:
    """Of several arguments, the one is found that does without the facts which come first."""
    match fact:
        case Cited():
            return 0, 0
        case CardSupply(cards):
            return 2, -len(cards)
        case TrickSupply(tricks):
            return 3, -len(tricks)
        case Seating():
            return 1, len(get_args(Rule))
    place = get_args(Rule).index(fact)
    return 1 if place < get_args(Rule).index("tasks won") else 4, place


def _by_counting(table: Table, totals: LooseTotals, limit: TimeLimit) -> Argument | None:
    """The argument ends with the first thing that runs short, or is left over, by a number."""
    check = partial(totals.solver.check, limit=limit, conflicts=_CONFLICTS)
    granted: dict[Any, Linear] = {**totals.demands}
    if (facts := _needed(lambda more: check(granted | {**more}), totals.facts)) is None:
        return None
    if sum(map(_is_limit, facts)) > 1:
        # What one player alone would exhaust goes without saying. What two compete for is left.
        alone = granted | {"alone": totals.alone_within_supply()}
        fewer = _needed(lambda more: check(alone | {**more}), {f: totals.facts[f] for f in facts})
        if fewer and any(map(_is_limit, fewer)):
            granted, facts = alone, fewer

    given = granted | {fact: totals.facts[fact] for fact in facts}
    goals = goals_among(totals.demands)

    def without(spared: Sequence[object], *instead: Linear) -> _Ask:
        assumed = {key: given[key] for key in given if key not in spared} | dict(enumerate(instead))
        return lambda more: check({**assumed, **more})

    for ending in _shortages, _tight_goals:
        for spared, sentence in ending(table, totals, facts, without):
            rest = [fact for fact in facts if fact not in spared]
            return Argument((*reasons.told(table, goals, rest, alone=False), sentence), COUNTED)
    return Argument(tuple(reasons.told(table, goals, facts)), COUNTED)


def _shortages(
    table: Table, totals: LooseTotals, facts: Sequence[Fact], without: Callable[..., _Ask]
) -> Iterator[_Ending]:
    """Supplies of which the demands need more than there is, or less than is played."""
    clash = list(totals.demands)

    def won(supply: Any) -> Linear:
        is_cards = isinstance(supply, CardSupply)
        return totals.cards_won(supply.members) if is_cards else totals.tricks_won(supply.members)

    def is_refuted(spared: Sequence[Fact], *instead: Linear) -> bool:
        return isinstance(without(spared, *instead)({}), Impossible)

    for supply, merged in _supplies(facts):
        total, size = won(supply), len(supply.members)
        spare = table.leftover if isinstance(supply, CardSupply) else 0
        number, above = (total, size) if supply.at_most else (-total, spare - size)
        if (found := _least(without(merged), number, above)) is None:
            continue
        limits: list[Any] = [f for f in facts if type(f) is type(supply) and _is_limit(f)]
        twins = [each for each in limits if len(each.members) == size]
        is_one_of_them = supply in twins and len(twins) > 1
        if is_one_of_them and is_refuted(twins, *(won(each) <= size for each in twins)):
            yield twins, reasons.one_is_short(table, twins)
        by_all = False
        if isinstance(supply, TrickSupply) and supply.at_most:
            if (all_won := TrickSupply(supply.members, False)) in facts:
                both = [*merged, all_won]
                if (few := _least(without(both, total <= size), -total, -size)) is not None:
                    yield both, reasons.uneven(table, clash, supply, -few, found)
            shares = (totals.tricks_of(seat, supply.members) for seat in range(table.seats))
            by_all = all(is_refuted(merged, share == 0) for share in shares)
        yield merged, reasons.short(table, clash, supply, abs(found), by_all)


def _tight_goals(
    table: Table, totals: LooseTotals, facts: Sequence[Fact], without: Callable[..., _Ask]
) -> Iterator[_Ending]:
    """Goals whose count must come to more than they allow."""
    for goal in goals_among(totals.demands):
        match table.unrolled(goal).claim:
            case AtTheEnd(tally, int(lower), int(upper)):
                count = totals.count(tally)
                found = _least(without([Demand(goal)], count >= lower), count, upper)
                if found and (found > 1 or not any(isinstance(f, CardSupply) for f in facts)):
                    yield [], reasons.too_tight(table, list(totals.demands), goal, found)


def _is_limit(fact: Fact) -> bool:
    return isinstance(fact, Supply) and fact.at_most


def _supplies(facts: Sequence[Fact]) -> Iterator[tuple[Supply, Sequence[Fact]]]:
    """What may be too scarce or too plentiful: all supplies of a kind as one, and then each."""
    for at_most in True, False:
        for kind in CardSupply, TrickSupply:
            alike: list[Any] = [f for f in facts if type(f) is kind and f.at_most == at_most]
            for some in [alike] * bool(alike) + [[each] for each in alike if len(alike) > 1]:
                members: Any = frozenset().union(*(each.members for each in some))
                if at_most or (len(members) > 1 and kind(members, True) not in facts):
                    yield kind(members, at_most), some


def _least(ask: _Ask, number: Linear, above: int) -> int | None:
    """What a number must at least come to, if the solver shows that to be above another."""

    def may_be(most: int) -> bool:
        return not isinstance(ask({None: number <= most}), Impossible)

    if may_be(above) or not isinstance(found := ask({}), IntegerModel):
        return None
    return above + 1 + bisect_left(range(above + 1, found[number]), True, key=may_be)


def _by_the_rules(table: Table, clash: Sequence[Demand], limit: TimeLimit) -> Argument | None:
    """The hands are brought in only if the tricks alone are not enough."""
    games = LooseGames(table)
    setup, tricks = games.setup, games.tricks
    demanded = map(DemandTerms(games, None).met, clash)
    solver = Solver([*loose_games.by_definition(setup, tricks), *demanded], backend="minisat")
    ask = partial(solver.check, limit=limit, conflicts=_CONFLICTS_OF_A_DEAL)
    stated = gathered(games.of_the_tricks())
    facts = _needed(ask, stated)
    if facts is None:
        facts = _needed(ask, stated | gathered(games.of_the_set_up_and_hands()))
    if facts is None:
        return None
    tallies = [tally for goal in goals_among(clash) for tally in table.unrolled(goal).tallies]
    # These are built into the games, and so cannot be told from the core.
    facts += out_of_play(table, tuple(tallies))
    if len(goals_among(clash)) < len(clash) and Cited("task.draw") not in facts:
        facts.append("tasks drawn")
    if Cited("trick.held") in facts and Member(COMMANDER) in found_in(tuple(tallies), Member):
        facts.append(Cited("deal.commander"))
    sums = list(dict.fromkeys(_sums_out_of_reach(games, tallies, limit)))
    return Argument((*reasons.told(table, goals_among(clash), facts, alone=not sums), *sums), LOOSE)


def _sums_out_of_reach(
    games: LooseGames, tallies: Sequence[Tally], limit: TimeLimit
) -> Iterator[str]:
    """How high or low the sum of a counted trick can be, where a goal asks for more."""
    trick, of_cards = games.tricks[0], (Containing, WonWith, LedWith)
    asked = dict.fromkeys(
        (test, tuple(other for other in tally.tests if isinstance(other, of_cards)))
        for tally in tallies
        for test in found_in(tally, AddingUpTo)
    )
    if not asked:
        return
    rules = gathered(loose_games.of_one_trick(games.table, trick)).values()
    solver = Solver([*loose_games.by_definition(games.setup, [trick]), *rules], backend="cadical")

    def is_out(others: Term, test: AddingUpTo, least: int, most: int | None = None) -> bool:
        within = passes(replace(test, at_least=least, at_most=most), games.setup, 1, trick)
        answer = solver.check({0: within, 1: others}, limit=limit, conflicts=_CONFLICTS)
        return isinstance(answer, Impossible)

    for test, tests in asked:
        never = partial(is_out, all_of(passes(t, games.setup, 1, trick) for t in tests), test)
        top = len(test.worth) * games.table.seats
        if never(0):
            continue
        if never(test.at_least):
            highest = bisect_left(range(min(test.at_least, top + 1)), True, key=never) - 1
            yield reasons.sum_limit(highest, True, bool(tests))
        elif test.at_most is not None and never(0, test.at_most):
            lowest = (
                top + 1 - bisect_left(range(top, test.at_most, -1), True, key=partial(never, 0))
            )
            yield reasons.sum_limit(lowest, False, bool(tests))
