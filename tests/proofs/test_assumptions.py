"""What the proofs take for granted about the order of steps and about the search."""

from dataclasses import replace

import pytest

from crew.constraints import Impossible, Search, obeyed
from crew.constraints.agenda import Step, agenda_of
from crew.files import LOGBOOK
from crew.logic import Solver, not_
from crew.model.cards import Card
from crew.model.mission import Mission, TaskRules
from proofs.drafts import drafting
from proofs.setting_up import any_start
from proofs.tables import FIVE, FOUR, JARVIS, JARVIS_CHALLENGE, THREE, playing

DECK = tuple(map(Card, ["R4", "P1", "P2", "B1", "B2", "P9", "R3", "Y1"]))


def test_cards_are_passed_before_the_first_trick_and_exchanged_at_most_once():
    for table in playing(*LOGBOOK):
        agenda = agenda_of(any_start(table)[1], False)
        before, play = agenda[: agenda.index(Step.TRICK)], agenda[agenda.index(Step.TRICK) :]
        assert before[-1] is Step.DISTRESS and before.count(Step.DISTRESS) == 1
        assert set(play) <= {Step.TRICK, Step.EXCHANGE}
        assert agenda.count(Step.TRICK) == table.tricks and agenda.count(Step.EXCHANGE) <= 1


@pytest.mark.parametrize("crew", [THREE, FOUR, FIVE, JARVIS])
def test_the_search_states_only_the_facts_that_have_theorems(crew):
    """An owner for each task, two facts a trick, and who holds what at the end."""
    search = Search(*playing(2, crews=[crew]))
    assert len(search.facts) == 2 + 2 * crew.tricks + 1 + crew.seats, "a new fact needs a theorem"
    drafted = Search(*playing(drafting(1, 1), crews=[crew]))
    assert len(drafted.facts) == len(search.facts), "a seat for each drafted role"
    longer = Search(*playing(drafting(5, 0), crews=[crew]))
    assert len(longer.facts) == len(drafted.facts) + 3 + 5, "and the turns without a pass"


@pytest.mark.parametrize(
    ("exchange_after", "crew", "cards"),
    [
        *((after, *each) for after in (None, 1) for each in [(THREE, 7), (FOUR, 8), (JARVIS, 4)]),
        (None, JARVIS_CHALLENGE, 6),
    ],
)
def test_the_very_facts_of_a_search_follow_from_its_rules_on_a_small_deck(
    exchange_after, crew, cards
):
    mission = Mission(tasks=TaskRules(count=2), exchange_after=exchange_after)
    (table,) = playing(mission, crews=[replace(crew, deck=DECK[:cards])])
    search = Search(table, distress=True)
    solver = Solver([obeyed(search.constraints)], backend="cadical")
    assert not isinstance(solver.check(), Impossible)
    for fact in search.facts:
        assert isinstance(solver.check({"denied": not_(fact)}), Impossible)
        solver.add(fact)
