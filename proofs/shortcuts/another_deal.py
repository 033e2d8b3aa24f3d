"""Any deal: the distress signal."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import chain, combinations

from crew.constraints import State, jarvis, passing
from crew.constraints.choices import Choices
from crew.constraints.deal import (
    OPEN_DEAL,
    commander_of,
    dealt,
    evenly_dealt,
    first_leader,
    first_setup,
    needs_no_redeal,
    open_tasks,
)
from crew.constraints.roles import setup_after_passes
from crew.constraints.sets import (
    Cards,
    one_card,
    overlap,
    some_cards,
)
from crew.constraints.state import Column
from crew.logic import Term, all_of, any_of, exactly, if_else, iff, implies, not_, or_
from crew.model.cards import ROCKET_4, ROCKETS
from crew.model.goals import NamedCards
from crew.model.mission import Mission
from crew.model.table import Table
from crew.shortcuts.any_deal import follows_a_card
from proofs.counting import as_many
from proofs.fault import always, miswritten
from proofs.open_goals import standing_in
from proofs.set_ups import set_ups
from proofs.theorem import Case, Cases, theorem
from proofs.turned import are_the_same


@theorem(
    faulty={
        "no-role-follows-a-card": miswritten(
            follows_a_card,
            "isinstance(role.filled_by, LeftOf)",
            "False",
            "The distress signal is left out although a role follows a card.",
        ),
        "no-redeal-follows-a-card": miswritten(
            follows_a_card,
            "not named.cards <= {*ROCKETS}",
            "named.cards.isdisjoint(ROCKETS)",
            "The distress signal is left out although a redeal names a colour card and a rocket.",
        ),
        "rockets-are-passed": miswritten(
            passing.passes_no_rocket,
            "not_(has_suit(card, ROCKET))",
            "True",
            "Rocket 4 may be passed, and its new holder is not the commander.",
        ),
        "any-number-is-passed": miswritten(
            passing.passes_own_card, "one_card(card)", "True", "A seat passes any number of cards."
        ),
    },
)
def a_distress_signal_gives_just_another_deal(table: Table) -> Cases:
    """The hands after a distress signal are a deal too, with the same commander. Unless a role
    follows a card or a redeal names a colour card, that deal stands too and has the same set-up, so
    a search of all deals needs no signal.

    It is proved for any deal and any passes, in either direction, with JARVIS's columns. The
    set-up reads the hands only at its start and after the passes, and is compared there, for a
    role of each kind, each way to assign tasks, and a redeal for each set of rockets.
    """
    before = dealt(table, OPEN_DEAL)
    choices = Choices(before, first_setup(table, before, (), {}))
    choices.offer_distress()
    after, legal = choices.state, [check.holds for check in choices.checks]
    sent = list(choices.direction.values())
    unchanged = or_(any_of(sent), are_the_same(before, after))
    yield Case(legal, all_of([unchanged, *_starts_alike(table, before, after)]), "set-up", sent)

    once = [exactly((hand[card] for hand in before.hands), 1) for card in table.deck]
    gets = [passing.passed_to(s, choices.direction, choices.passes) for s in range(table.seats)]
    facts = [exactly((hand[card] for hand in after.hands), 1) for card in table.deck]
    for old, lost, gained, new in zip(before.hands, choices.passes, gets, after.hands, strict=True):
        for card in table.deck:
            facts.append(as_many([old[card], gained[card]], [new[card], lost[card]]))
        facts += [one_card(lost), one_card(gained)]
    legal += [*once, any_of(sent)]
    yield Case(legal, all_of(facts), "card by card")
    deals = [evenly_dealt(table, state.hands) for state in (before, after)]
    yield Case([*facts, deals[0]], deals[1], "hands", sums=True)
    if before.jarvis is not None:
        moved = choices.passes[before.jarvis], gets[before.jarvis]
        yield from _columns_stay_dealt(before, after, *moved, [*legal, *map(one_card, moved)])


def _columns_stay_dealt(
    before: State, after: State, lost: Cards, gained: Cards, legal: list[Term]
) -> Cases:
    """JARVIS sits last. First each place has one card, and then each card has one place."""
    hand, columns = before.hands[-1], before.columns

    def is_refilled(column: Column, lost: Cards, gained: Cards) -> Term:
        old, new = column.face_up, jarvis.column_after_pass(column, lost, gained).face_up
        return if_else(
            overlap(old, lost), are_the_same([old, new], [lost, gained]), are_the_same(old, new)
        )

    def lemma(column: Column, *moved: Cards) -> Term:
        one_each = map(one_card, jarvis.column_after_pass(column, *moved))
        then = all_of([*one_each, is_refilled(column, *moved)])
        return implies(all_of(map(one_card, (*column, *moved))), then)

    any_cards = (some_cards(name, among=hand) for name in ("lost", "gained"))
    yield Case([], lemma(columns[0], *any_cards), "any column")
    facts = [is_refilled(column, lost, gained) for column in columns]
    facts.append(exactly((overlap(column.face_up, lost) for column in columns), 1))
    facts += [not_(overlap(gained, hand)), not_(gained[ROCKET_4])]
    given = [*legal, jarvis.columns_are_dealt(before), *(lemma(c, lost, gained) for c in columns)]
    yield Case(given, all_of([*facts, *map(one_card, chain(*after.columns))]), "places")
    with standing_in(jarvis, one_card=always):
        laid, still_laid = map(jarvis.columns_are_dealt, (before, after))
    yield Case([*facts, laid], still_laid, "columns")


def _starts_alike(table: Table, before: State, after: State) -> Iterator[Term]:
    """All but the cards is as it would be if they had been dealt so."""
    leader = first_leader(commander_of(after.hands))
    yield are_the_same(
        after, replace(before, hands=after.hands, columns=after.columns, leader=leader)
    )
    for each in set_ups(table):
        if not follows_a_card(each):
            old, new = (first_setup(each, state, open_tasks(each), {}) for state in (before, after))
            yield are_the_same([old, setup_after_passes(old, after.hands)], [new, new])
    rockets = (cards for size in range(1, 5) for cards in combinations(ROCKETS, size))
    for words in *rockets, ("P9",), ("P9", ROCKET_4):
        each = replace(table, mission=Mission(redeal=(NamedCards(words),)))
        if not follows_a_card(each):
            yield iff(needs_no_redeal(each, before.hands), needs_no_redeal(each, after.hands))
