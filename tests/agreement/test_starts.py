"""The clauses of kind `deal`: the two sides accept the same starts."""

from itertools import combinations_with_replacement
from typing import get_args

import pytest

from crew.constraints import Search
from crew.engine.deal import misfits
from crew.model.clauses import clauses
from crew.model.mission import Mission, Picker, RadioRules, Role
from crew.model.rulings import READINGS, Rulings
from crew.model.table import Table
from tests.agreement.formula import satisfiable
from tests.agreement.profile import LONG
from tests.agreement.small_deck import cards
from tests.agreement.starts import compare_all_starts


def test_both_sides_accept_the_same_starts():
    refusals = compare_all_starts(deals=20 if LONG else 1)
    of_the_deal = {clause.id for clause in clauses().values() if clause.kind == "deal"}
    assert set(refusals) == {None, *of_the_deal}


@pytest.mark.parametrize("variant", ["standard", "jarvis"])
@pytest.mark.parametrize("self_pick", READINGS["self-pick"])
def test_both_sides_find_seats_for_the_same_roles(variant, self_pick):
    fitting = set()
    for size in (2, 3, 4):
        for pickers in combinations_with_replacement(get_args(Picker), size):
            roles = tuple(Role(f"role-{n}", picker) for n, picker in enumerate(pickers))
            mission = Mission(roles=roles, radio=RadioRules(silent="role-0"))
            table = Table(
                mission, 3, variant, Rulings(self_pick=self_pick), cards("P1 P2 P3 P4 P5 R4")
            )
            fits = not any(misfits(table))
            assert satisfiable(Search(table, horizon=1)) == fits, pickers
            fitting.add(fits)
    assert fitting == {True, False}
