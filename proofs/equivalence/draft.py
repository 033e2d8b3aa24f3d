"""The reference: the draft of roles."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Final

from crew.constraints import SetUp, draft
from crew.constraints.rules import provided
from crew.constraints.sets import Choice
from crew.engine.state import Step
from crew.logic import Term, any_of
from crew.model.cards import DECK
from crew.model.mission import LeftOf, RadioRules, Role
from crew.model.moves import Draft
from crew.model.table import Table
from proofs.drafts import any_draft, silent_roles
from proofs.equivalence.agreement import Agreement, in_step
from proofs.equivalence.positions import (
    any_of_these,
    any_seat,
    made,
    reading_only,
    reference_state,
    the_one,
)
from proofs.evaluator.values import Value, collection, tuple_of
from proofs.tables import FIVE, FOUR, JARVIS, THREE
from proofs.theorem import Cases, theorem

_ROUNDS: Final = 3
_OTHERS: Final = Role("picked", "crew-picks"), Role("tied", LeftOf(DECK[0]))


@theorem("role.draft", "role.pass", "jarvis.voice", at=[JARVIS, THREE, FOUR, FIVE])
def the_reference_lets_the_same_roles_be_drafted(table: Table) -> Cases:
    """At any turn of the draft of roles, the reference and the constraints let the same seat take
    the same roles, and let it pass in the same cases.

    It is proved for three rounds, with five roles that the commander may take and five that they
    may not. Each is free or has any seat, and so has a role that is picked and one that follows a
    card. With JARVIS, a role of either kind may be the silent one.
    """
    _, _, one_seat = any_seat("seat", table)
    for silent in silent_roles(table):
        whole, given = any_draft(table, 5, 5, silent, *_OTHERS)
        roles, radio = whole.table.mission.roles, RadioRules(silent=silent)
        whole = replace(whole, table=reading_only(table, roles=roles, radio=radio))
        both, (_, holder, one_holder) = Agreement(in_step(Step.DRAFT)), any_seat("holder", table)
        both.show(silent_role=silent)
        for name in None, "no role":
            _takes_a_turn(both, whole, name)
        for name in whole.roles:
            others = {other: seat for other, seat in whole.roles.items() if other != name}
            _takes_a_turn(both, replace(whole, roles=others), name)
            _takes_a_turn(both, replace(whole, roles={**others, name: holder}), name)
        given += [_any_turn(table)[1], one_seat, one_holder]
        yield both.case(given, f"silent {silent or 'nobody'}")


def _any_turn(table: Table) -> tuple[dict[int, Term], Term]:
    return any_of_these("draft_turns", range(_ROUNDS * table.seats))


def _takes_a_turn(both: Agreement, setup: SetUp, name: str | None) -> None:
    """The named role has a seat if it is listed at all. The reference's list sorts faster so."""

    def seated(roles: Mapping[str, Choice]) -> Value:
        each = sorted(roles.items())
        return collection(
            tuple, ((n == name or any_of(s), tuple_of([n, the_one(s)])) for n, s in each)
        )

    (turns, _), (seat, mover, _) = _any_turn(setup.table), any_seat("seat", setup.table)
    taken, checks, next_turn = {} if name is None else {name: True}, [], {}
    for turn, is_now in turns.items():
        now = replace(setup, draft_turns=turn)
        checks += provided(is_now, draft.draft_checks(now, mover, taken))
        after = draft.after_drafting(now, mover, taken)
        next_turn[after.draft_turns] = is_now
    position = reference_state(
        setup.table,
        commander=the_one(setup.commander),
        roles=seated(setup.roles),
        draft_turns=the_one(turns),
        jarvis=setup.jarvis,
    )
    move, then = made(Draft, seat, name), {"draft_turns": the_one(next_turn)}
    legal = both.move(position, move, checks, {"roles": seated(after.roles), **then})
    both.is_listed(position, Step.DRAFT, move, legal)
    both.has_the_turn(position, seat, legal)
    both.holds("the bids and tasks start from the same seat", after.turn is setup.turn)
