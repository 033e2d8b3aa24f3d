"""The draft of roles and their bids, in a search and in `formula`."""

from dataclasses import replace
from itertools import product

import pytest
import z3

from crew.constraints import KnownGame, Search, formula
from crew.constraints.agenda import Step
from crew.constraints.draft import longest_draft
from crew.engine import History, replay
from crew.logic import not_
from crew.model.moves import Bid, Draft
from proofs.drafts import drafting
from proofs.tables import FOUR, JARVIS, THREE
from tests.constraints.finding import find
from tests.constraints.tables import seeded, table
from tests.constraints.test_asking import possible, solver_of


def most_turns(known_game):
    if known_game.agenda[0] is not Step.DRAFT:
        return 0
    return 1 + max(most_turns(known_game.after(move)) for move in known_game.legal_moves())


@pytest.mark.parametrize("crew", [THREE, FOUR])
def test_a_search_unrolls_no_more_turns_than_a_draft_can_take(crew):
    for plain, barred in product(range(3), range(3)):
        known_game = KnownGame.of(seeded(replace(crew, mission=drafting(plain, barred))).start)
        assert longest_draft(known_game.setup) == most_turns(known_game), (plain, barred)


def test_jarvis_and_then_the_commander_may_both_have_to_pass():
    at = replace(JARVIS, mission=drafting(0, 1, silent="barred 0"))
    games = [KnownGame.of(seeded(at, seed).start) for seed in range(6)]
    assert max(map(most_turns, games)) == longest_draft(games[0].setup) == 5


def test_the_longest_draft_of_all_is_spelt_out_with_its_passes():
    record = seeded(replace(THREE, mission=drafting(0, 20)))
    game = find(Search.of(record, horizon=1)).record
    turns = [move.role for move in game.moves if isinstance(move, Draft)]
    assert (len(turns), set(turns[::3])) == (30, {None})
    assert replay(game).illegal is None


def test_a_position_of_another_set_up_has_its_bids_for_roles():
    search = Search.of(seeded(table("role-bids")))
    own, crews = (search.setup.role_bids[role] for role in ("b", "commander"))
    found = find(search, own[-1], not_(crews[0]))
    position = search.position(found.model, search.setup)
    assert position.moves[:2] == (Bid(dict(position.start.roles)["b"], 10), Bid(None, 0))
    assert History.of(replace(position, moves=position.moves[:2])).states[-1].bids == (10, 0)


def test_the_formula_drafts_bids_deals_again_and_keeps_silent():
    mission = {
        "roles": {"a": "draft-not-commander"},
        "bids": {"a": "by-the-others"},
        "redeal": ["R1 R4"],
        "radio": {"silent": "crew"},
    }
    f = formula(mission, 4)
    solver = solver_of(f.rules)
    assert possible(solver)
    verbs = [move.split()[1] for move in f.game(solver.model()).moves if " " in move]
    assert verbs[0] == "pass" and verbs[-2:] == ["take", "bid"]
    forbidden = {
        "deal.redeal": z3.And(f.dealt(0, "R1"), f.dealt(0, "R4")),
        "radio.silent": f.signals(1, 0, "P1"),
    }
    for clause, what in forbidden.items():
        assert not possible(solver, what)
        assert possible(solver_of(*(f.clauses[c] for c in f.clauses if c != clause)), what)
