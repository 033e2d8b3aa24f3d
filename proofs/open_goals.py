"""Goals with parts left open, and what it means for an early reading to be borne out.

A part is left open by a stand-in: within a block, a function gives variables in place of its
answer. What is proved then holds for every answer that meets the premises.
"""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from dataclasses import replace
from itertools import pairwise
from types import ModuleType
from typing import Any, cast
from unittest import mock

from crew.constraints import Outcome, SetUp, obeyed
from crew.constraints.free import free_setup
from crew.constraints.goals import meets
from crew.constraints.score import Standing
from crew.constraints.sets import Cards, some_cards
from crew.logic import Term, all_of, and_, iff, implies, not_
from crew.model.goals import BidOf, Claim, Goal, Member, NamedCards, Phrase, UntilTasksDone
from crew.model.mission import Mission, Role, RoleBid, TaskRules
from crew.model.phrases import found_in
from crew.model.table import Table
from proofs.scoring import any_tricks

ANY_SEATS = Member("anyone")
"""In `setup_with`, nothing says that this role has one seat. So it is any set of seats."""


def standing_in(module: ModuleType, **functions: Callable[..., Any]) -> AbstractContextManager[Any]:
    """A block in which these functions take the place of the module's own."""
    return cast(AbstractContextManager[Any], mock.patch.multiple(module, **cast(Any, functions)))


def any_cards(cards: NamedCards, setup: SetUp) -> Cards:
    """A stand-in for `tallies.cards_in`: a set's words are only its name."""
    return some_cards("among", *cards.words[:1], among=setup.table.deck)


def setup_with(table: Table, *claims: Phrase, tasks: int = 0) -> SetUp:
    """Any set-up of a mission that has these claims as its goals, named by their places."""
    mission = Mission(
        roles=(Role(ANY_SEATS.role, "crew-picks"),),
        role_bids=tuple(RoleBid(bid.role.role, "open") for bid in found_in(claims, BidOf)),
        tasks=TaskRules(count=tasks),
        goals=tuple(Goal(str(place), cast(Claim, claim)) for place, claim in enumerate(claims)),
    )
    return free_setup(replace(table, mission=mission))


def never_goes_back(earlier: Standing, later: Standing) -> Term:
    """What was lost is still lost, and what was safe is still safe."""
    return and_(
        implies(obeyed(later.checks), obeyed(earlier.checks)), implies(earlier.safe, later.safe)
    )


def is_decided(standing: Standing, met: Term) -> Term:
    """A claim is safe if it is met, and lost if it is not, and never both."""
    return and_(iff(standing.safe, met), iff(obeyed(standing.checks), met))


def is_borne_out(standings: Sequence[Standing], ends: Sequence[Term], met: Term) -> Term:
    """A claim never goes back, and is decided by the first trick that `ends` it, or by the last."""
    in_force = [True, *map(not_, ends[:-1])]
    steps = (never_goes_back(*pair) for pair in pairwise(standings))
    last = map(and_, in_force, [*ends[:-1], True])
    decided = (is_decided(standing, met) for standing in standings)
    return all_of([*map(implies, in_force[1:], steps), *map(implies, last, decided)])


def borne_out_in_any_deal(table: Table, claim: Claim) -> tuple[Outcome, Term]:
    """Any deal, and that the claim is borne out in it: as a goal, and inside one that lapses."""
    setup, tricks = setup_with(table, claim, UntilTasksDone(claim), tasks=1), any_tricks(table)
    outcome = Outcome(setup, tricks)
    scores = [judgement.score for judgement in outcome.judgements]
    plain, lapsing = (meets(goal, setup, tricks) for goal in setup.table.goals)
    over = [score.tasks_over for score in scores]
    return outcome, and_(
        is_borne_out([score.goals["0"] for score in scores], [False] * len(scores), plain),
        is_borne_out([score.goals["1"].parts[0] for score in scores], over, lapsing),
    )
