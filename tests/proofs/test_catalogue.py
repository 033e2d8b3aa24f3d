"""The theorems and the faults cover what they should."""

import pytest

from crew.constraints import rules_of
from crew.constraints.rules import as_written
from crew.model.clauses import clauses
from proofs import false_claims, theorems
from proofs.checking import fails_under
from proofs.faults import FAULTY_RULES
from proofs.induction import Invariant
from proofs.tables import label

STATED = {clause for clause in clauses() if rules_of(clause)}
VIEWS = {name for name, clause in clauses().items() if clause.kind == "view"}


def test_every_stated_clause_has_a_fault():
    assert {fault.clause for fault in FAULTY_RULES.values()} == STATED


def test_every_stated_clause_has_a_theorem_and_so_has_every_clause_about_views():
    assert {rule for each in theorems() for rule in each.rules} == STATED | VIEWS


def test_statements_have_their_own_names_and_sentences():
    every = [*theorems(), *false_claims()]
    assert len(theorems()) >= 40
    assert (
        len({each.name for each in every}) == len({each.sentence for each in every}) == len(every)
    )
    assert all(each.sentence.endswith(".") and set(each.rules) <= STATED | VIEWS for each in every)
    assert all(each.remark for each in false_claims())


def test_an_assumed_invariant_is_proved_wherever_it_is_assumed():
    for each in theorems():
        for assumed in each.assuming if isinstance(each, Invariant) else ():
            assert assumed in theorems() and set(each.tables) <= set(assumed.tables)


def test_a_fault_ends_with_its_block():
    for fault in FAULTY_RULES.values():
        with fault.installed():
            pass
        assert as_written()


CAUGHT_BY = {
    "leftover-rocket-stalls": (
        "every_game_with_goals_ends_with_a_verdict",
        "mission 44, 3 players",
    ),
    "leftover-nine-stalls": (
        "every_game_with_goals_ends_with_a_verdict",
        "mission 17, 3 players, mission-17-end nines-played",
    ),
    "balance-tolerates-one-more": ("balance_means_winning_in_rounds", "mission 29, 4 players"),
    "collector-on-the-right": ("the_collector_plays_just_after_pink_9", "mission 46, 4 players"),
    "challenge-waits-for-rocket-1": (
        "mission_44_wants_the_rockets_that_there_are",
        "mission 44, challenge",
    ),
    "token.arrow-dropped": ("arrows_order_only_the_arrow_tasks", "3 tasks by draft, 4 players"),
    "exchange-trick-is-not-judged": (
        "a_task_is_decided_by_the_trick_that_holds_its_card",
        "mission 12, 4 players",
    ),
    "disruption-blocks-n-tricks": ("the_radio_opens_just_before_trick_n", "mission 19, 4 players"),
}


@pytest.mark.parametrize("fault", [name for name, each in FAULTY_RULES.items() if each.shipped])
def test_each_shipped_mistake_breaks_a_theorem(fault):
    name, where = CAUGHT_BY[fault]
    (theorem,) = (each for each in theorems() if each.name == name)
    (table,) = (table for table in theorem.tables if label(table) == where)
    assert fails_under(fault, theorem, table)
