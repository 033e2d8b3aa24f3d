"""Scenarios for any goal: games that an engine gets wrong if it misreads one thing, by a little."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from crew.constraints import Part
from crew.constraints.goals import meets
from crew.logic import Term, any_of, not_
from crew.model import goals as core
from crew.model.cards import EVERY_WORD, ROCKETS, THAT, in_order
from crew.model.goals import Goal
from crew.model.phrases import found_in, rewritten
from crew.model.table import Table
from crew.shortcuts.demands import size_at
from tests.vectors.making.scenarios import Events, Scenario

_FILTERS = {
    core.WonBy: "winner",
    core.LedBy: "leader",
    core.WonWith: "winning card",
    core.LedWith: "first card",
    core.EndedWith: "last card",
    core.PlayedBy: "player's card",
    core.Containing: "cards in the trick",
    core.AddingUpTo: "sum",
    core.At: "trick's number",
    core.NotAt: "trick's number",
}


def any_mission_scenarios(table: Table, closely: bool) -> Iterator[Scenario]:
    """A win and a loss; and `closely`, or where the crew's size matters, each misreading."""
    yield Scenario("won", "won", "verdict.won", "Everything that is asked is met.", lambda _: [])
    yield Scenario("lost", "lost", None, "Something that is asked is missed.", lambda _: [])
    for goal in table.goals:
        words = [n for at in found_in(goal.claim, core.At) for n in at.tricks if isinstance(n, str)]
        if closely or words or found_in(goal.claim, core.ByCrewSize):
            yield from _misread(table, goal)
        counts = found_in(table.unrolled(goal).claim, core.CardsWon)
        if len(table.deck) % table.seats and len(table.goals) == 1 and counts:
            wanted = partial(_left_over, counts[0].cards)
            for result, clause in ("won", "deal.leftover"), ("lost", None):
                point = f"A card that is counted is left over, and the mission is {result}."
                yield Scenario(f"{result}-with-a-leftover", result, clause, point, wanted)


def _left_over(cards: core.CardSet, game: Events) -> list[Term]:
    named = in_order(cards.cards) if isinstance(cards, core.NamedCards) else ()
    return [any_of(not_(game.played(card)) for card in named)]


def _misread(table: Table, goal: Goal) -> Iterator[Scenario]:
    claim = goal.claim
    claim = claim.claims[table.seats - 3] if isinstance(claim, core.ByCrewSize) else claim
    prefix = f"{goal.id}-" * (len(table.goals) > 1)
    comparisons = found_in(claim, core.AtTheEnd | core.AfterEveryTrick)
    for number, right in enumerate(comparisons, 1):
        part = f"part-{number}-" * (len(comparisons) > 1)
        for what, (wrong, is_easier) in _misreadings(right, table).items():
            misread = replace(goal, claim=rewritten(claim, partial(_swapped, right, wrong)))
            name = prefix + part + what.replace("'", "").replace(" ", "-")
            result, other = ("lost", "won") if is_easier else ("won", "lost")
            point = f'Goal "{goal.id}" is {result}, and would be {other} with {what}.'
            clause = None if is_easier else "verdict.won"
            yield Scenario(name, result, clause, point, partial(_differs, misread, is_easier))


def _swapped(right: core.Phrase, wrong: core.Phrase, phrase: core.Phrase) -> core.Phrase:
    return wrong if phrase == right else phrase


def _differs(misread: Goal, is_easier: bool, game: Events) -> list[Term]:
    met = meets(misread, game.setup, game.tricks)
    return [met, game.all_kept_but(Part("goal", misread.id))] if is_easier else [not_(met)]


def _misreadings(right, table: Table) -> dict[str, tuple[core.Phrase, bool]]:
    """By what is changed: the comparison as it is misread, and whether that is easier to meet."""
    if isinstance(right, core.AfterEveryTrick):
        wider = replace(right.at_most, plus=right.at_most.plus + 1)
        return {
            "a gap of one more": (replace(right, at_most=wider), True),
            "a look only at the end": (core.AtTheEnd(right.tally, 0, right.at_most), True),
        }
    found = {}
    for side, word, eases in ("at_least", "lower", -1), ("at_most", "upper", 1):
        for by in [eases] if right.at_least == right.at_most else [eases, -eases]:
            if (bound := _moved(getattr(right, side), by, table, side)) is not None:
                name = f"the {word} bound one {'higher' if by > 0 else 'lower'}"
                found[name] = replace(right, **{side: bound}), by == eases
    for what, (tally, grows) in _other_tallies(right.tally, table).items():
        found[what] = replace(right, tally=tally), grows == (right.at_least != 0)
    return found


def _moved(bound, by: int, table: Table, side: str):
    """A bound that asks something, moved by one."""
    if isinstance(bound, core.SizeOf) and by < 0:
        words = [THAT[word][0] for word in getattr(bound.cards, "words", ()) if word in THAT]
        bound = size_at(table, core.NamedCards(tuple(words)) if words else bound.cards)
    if isinstance(bound, core.Rival):
        return replace(bound, plus=bound.plus + by) if bound.plus + by >= 0 else None
    is_bound = isinstance(bound, int) and (bound > 0 or side == "at_most")
    return bound + by if is_bound and bound + by >= 0 else None


def _other_tallies(tally: core.Tally, table: Table) -> dict[str, tuple[core.Tally, bool]]:
    """By what is changed: the tally as it is misread, and whether it counts more."""
    found = {}
    if isinstance(tally, core.CardsWon) and (cards := _with_rockets(tally.cards)):
        found["rockets counted by their numbers"] = replace(tally, cards=cards), True
    for place, test in enumerate(tally.tests):
        before, after = tally.tests[:place], tally.tests[place + 1 :]
        for what, (tests, grows) in _other_tests(test, table).items():
            found.setdefault(what, (replace(tally, tests=(*before, *tests, *after)), grows))
    return found


def _other_tests(test: core.Test, table: Table) -> dict[str, tuple[list[core.Test], bool]]:
    noun = _FILTERS[type(test)]
    found = {} if isinstance(test, core.WonBy) else {f"no test of the {noun}": ([], True)}
    if cards := _with_rockets(getattr(test, "cards", None)):
        found[f"rockets by their numbers as the {noun}"] = [replace(test, cards=cards)], True
    if isinstance(test, core.AddingUpTo | core.Containing):
        for side, word, eases in ("at_least", "lower", -1), ("at_most", "upper", 1):
            bound = getattr(test, side)
            if isinstance(bound, int) and bound > (side == "at_least"):
                for by in eases, -eases:
                    name = f"the {word} bound on the {noun} one {'higher' if by > 0 else 'lower'}"
                    found[name] = [replace(test, **{side: bound + by})], by == eases
    if isinstance(test, core.At) and isinstance(last := test.tricks[-1], int):
        found["the next trick counted too"] = [core.At((*test.tricks, last + 1))], True
    elif isinstance(test, core.At) and test.tricks[-1].endswith("half") and table.tricks % 2:
        middle = table.tricks // 2 + 1
        found["the middle trick counted too"] = [core.At((*test.tricks, middle))], True
    return found


def _with_rockets(cards: object) -> core.NamedCards | None:
    """A set of numbers as an engine has it that gives rockets their numbers."""
    if not isinstance(cards, core.NamedCards) or cards.but:
        return None
    numbered = (word for word in cards.words if word[0].isdigit() or word in ("odd", "even"))
    ranks = {card.rank for word in numbered for card in EVERY_WORD[word]}
    rockets = tuple(rocket for rocket in ROCKETS if rocket.rank in ranks)
    return core.NamedCards((*cards.words, *rockets)) if rockets else None
