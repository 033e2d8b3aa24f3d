"""The draft of roles."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import Final

from crew.constraints import SetUp, obeyed
from crew.constraints.draft import after_drafting, draft_checks, longest_draft, no_pass_before
from crew.constraints.sets import Choice, Number, left_of, same, some, the
from crew.files import limits
from crew.logic import (
    Term,
    Var,
    all_of,
    and_,
    any_of,
    at_most,
    exactly,
    if_else,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.table import Table
from proofs.counting import in_steps
from proofs.drafts import any_draft, drafting, silent_roles
from proofs.fault import miswritten
from proofs.tables import FIVE, FOUR, JARVIS, THREE
from proofs.theorem import Case, Cases, theorem, whichever

_CREWS: Final = JARVIS, THREE, FOUR, FIVE
"""The draft does not read the deck, so three players stand for the challenge too."""


def _turns(setup: SetUp) -> Iterator[SetUp]:
    return (replace(setup, draft_turns=turn) for turn in range(2 * setup.table.seats))


def _free(setup: SetUp, kind: str = "") -> list[Term]:
    return [none_of(seat) for name, seat in setup.roles.items() if name.startswith(kind)]


def _any_turn(setup: SetUp, turn: int = 0) -> tuple[dict[str, Term], SetUp, list[Term]]:
    """What is taken, the set-up after that, and the premises that a seat may do so.

    `turn` only names the variables.
    """
    seat = some("seat", turn, size=setup.table.seats)
    taken: dict[str, Term] = {name: Var(f"takes({turn}, {name})") for name in setup.roles}
    legal = [exactly(seat, 1), obeyed(draft_checks(setup, seat, taken))]
    return taken, after_drafting(setup, seat, taken), legal


def _is_jarvis(setup: SetUp, seat: Choice) -> Term:
    return setup.jarvis is not None and seat[setup.jarvis]


@theorem("role.pass", at=_CREWS)
def the_draft_of_roles_cannot_get_stuck(table: Table) -> Cases:
    """Whichever roles are free, the seat whose turn it is can take one or pass.

    It is proved for two rounds, with five roles that the commander may take and five others.
    """
    for silent in silent_roles(table):
        start, given = any_draft(table, 5, 5, silent)
        choices = [{}, *({name: True} for name in start.roles)]
        can_move = (
            any_of(obeyed(draft_checks(now, left_of(now.commander, turn), c)) for c in choices)
            for turn, now in enumerate(_turns(start))
        )
        yield Case(given, all_of(can_move), f"silent {silent or 'nobody'}")


@theorem("role.draft", "jarvis.voice", at=_CREWS)
def a_drafted_role_goes_to_one_seat_that_may_have_it(table: Table) -> Cases:
    """A turn of the draft moves no role but one that is free, which goes to the seat whose turn it
    is. That is never the commander if the role is barred to them, nor JARVIS if it is silent.

    It is proved for two rounds, with five roles that the commander may take and five others.
    """
    for silent in silent_roles(table):
        (start, given), cases = any_draft(table, 5, 5, silent), {}
        for turn, now in enumerate(_turns(start)):
            (taken, after, legal), its_turn = _any_turn(now), left_of(now.commander, turn)
            then = [at_most(taken.values(), 1), after.draft_turns == turn + 1]
            for name, is_taken in taken.items():
                old, new = now.roles[name], after.roles[name]
                barred = name.startswith("barred") and same(new, now.commander)
                mute = name == silent and _is_jarvis(now, new)
                gets_it = all_of([none_of([*old, barred, mute]), *map(iff, new, its_turn)])
                then.append(if_else(is_taken, gets_it, all_of(map(iff, new, old))))
            cases[str(turn)] = Case(legal, all_of(then), examples=[any_of(taken.values())])
        yield whichever(given, cases, f"silent {silent or 'nobody'}")


def _could_pass(start: SetUp, turn: int, plain: Number, barred: Number) -> Term:
    """All that the length of a draft depends on: how many roles of each kind are free."""
    seats, silent = start.table.seats, start.table.mission.radio.silent or ""
    of_its_kind = plain if silent.startswith("plain") else barred if silent else ()
    only_silent = and_(at_most([*plain, *barred], 1), any_of(of_its_kind))
    by_jarvis = and_(_is_jarvis(start, left_of(start.commander, turn)), only_silent)
    by_commander = none_of(plain if turn % seats == 0 else [*plain, *barred])
    return any_of([at_most([*plain, *barred], seats - 1 - turn), by_commander, by_jarvis])


def _turns_are_counted(start: SetUp) -> Term:
    """The steps of induction for `longest_draft` and `no_pass_before`.

    A turn is a pass that `_could_pass` allows, or leaves one role fewer. Numbers are in steps.
    """
    table, silent, most = start.table, start.table.mission.radio.silent, limits.ROLES
    plain, barred = some("plain_above", size=most), some("barred_above", size=most)
    passes, takes_plain = Var("passes"), Var("takes_plain")
    then_plain = _one_fewer(plain, and_(not_(passes), takes_plain))
    then_barred = _one_fewer(barred, none_of([passes, takes_plain]))
    tables = {
        (a, b): replace(table, mission=drafting(a, b, silent))
        for a in range(most + 1)
        for b in range(most + 1 - a)
    }

    @cache
    def counted(turn: int, size: tuple[int, int]) -> tuple[int, int]:
        setup = replace(start, table=tables[size], roles={}, draft_turns=turn)
        return longest_draft(setup), no_pass_before(setup)

    could_pass = cache(lambda turn: _could_pass(start, turn, plain, barred))
    before = {(a, b): and_(_is(plain, a), _is(barred, b)) for a, b in tables}
    after = {(a, b): and_(_is(then_plain, a), _is(then_barred, b)) for a, b in tables}
    claims = []
    for turn in range(2 * table.seats):
        is_a_turn = if_else(passes, could_pass(turn), if_else(takes_plain, plain[0], barred[0]))
        for a, b in tables:
            longest, takes = counted(turn, (a, b))
            near = {
                s: counted(turn + 1, s) for s in [(a, b), (a - 1, b), (a, b - 1)] if s in tables
            }
            in_step = any_of(after[s] for s, (_, more) in near.items() if more >= takes - 1)
            shorter = any_of(after[s] for s, (left, _) in near.items() if left < longest)
            if a + b <= 1:  # JARVIS's pass shortens nothing, so the last role's turns go together.
                shorter = not (a + b) or not_(all_of(map(could_pass, range(turn, turn + longest))))
            then = all_of([shorter, in_step, not takes or not_(passes)])
            claims.append(implies(and_(before[a, b], is_a_turn), then))
    return implies(and_(in_steps(plain), in_steps(barred)), all_of(claims))


def _is(steps: Number, number: int) -> Term:
    return and_([True, *steps][number], not_([*steps, False][number]))


def _one_fewer(steps: Number, where: Term) -> Choice:
    pairs = zip(steps, [*steps[1:], False], strict=True)
    return tuple(or_(above, and_(step, not_(where))) for step, above in pairs)


@theorem(
    "role.pass",
    at=_CREWS,
    faulty={
        "the-commander-passes-only-once": miswritten(
            longest_draft, "turn % seats == 0", "turn == 0", "A later round has no pass."
        ),
        "jarvis-never-has-to-pass": miswritten(
            longest_draft, "turn += 1 + ", "turn += ", "No turn is left for a pass by JARVIS."
        ),
        "the-silent-role-cannot-be-passed-over": miswritten(
            no_pass_before,
            "!= mission.radio.silent",
            "!= None",
            "JARVIS is taken to have a choice.",
        ),
    },
)
def the_draft_of_roles_ends_within_the_turns_that_are_searched(table: Table) -> Cases:
    """However the seats take and pass, every role is taken within the turns that a search unrolls,
    and nobody passes in a turn in which the search is told that a role is taken.

    It is proved for up to 20 roles, the most that a mission may have, by induction on the turns
    that are left. A pass needs few enough free roles of each kind, and by the theorem before any
    other turn leaves one role fewer. The step is proved for two rounds; later ones are taken to be
    like the second.
    """
    for silent in silent_roles(table):
        (start, given), cases = any_draft(table, limits.ROLES, limits.ROLES, silent), {}
        seat = some("seat", size=table.seats)
        for turn, now in enumerate(_turns(start)):
            could_pass = _could_pass(now, turn, _free(now, "plain"), _free(now, "barred"))
            cases[str(turn)] = Case([obeyed(draft_checks(now, seat, {}))], could_pass)
        yield whichever([*given, exactly(seat, 1)], cases, f"silent {silent or 'nobody'}, a pass")
        yield Case(given, _turns_are_counted(start), f"silent {silent or 'nobody'}, the turns")


def _two_rounds(table: Table, plain: int, barred: int = 0) -> tuple[list[list[Term]], list[Term]]:
    """The roles that each seat has by then, from the commander on, and the premises."""
    setup, given = any_draft(table, plain, barred)
    setup = replace(setup, roles=dict.fromkeys(setup.roles, the(None, table.seats)))
    for turn in range(2 * table.seats):
        _, setup, legal = _any_turn(setup, turn)
        given += legal
    seats = (left_of(setup.commander, place) for place in range(table.seats))
    return [[same(seat, role) for role in setup.roles.values()] for seat in seats], given


@theorem("role.pass", at=_CREWS)
def with_a_role_for_every_seat_nobody_passes_by_choice(table: Table) -> Cases:
    """If there are at least as many roles as seats, and any seat may take any, they go round like
    tasks: the first seats from the commander get one more than the rest.

    It is proved for as many roles as seats, and for one more.
    """
    for roles in table.seats, table.seats + 1:
        held, legal = _two_rounds(table, roles)
        shares = (len(range(place, roles, table.seats)) for place in range(table.seats))
        yield Case(legal, all_of(map(exactly, held, shares)), f"{roles} roles")


@theorem("role.pass", at=_CREWS)
def with_fewer_roles_than_seats_nobody_takes_two(table: Table) -> Cases:
    """If there are fewer roles than seats, and none is the silent one, they go to different seats.
    If none is barred either, any seat can go without."""
    for roles in range(2, table.seats):
        for barred in range(roles + 1):
            held, legal = _two_rounds(table, roles - barred, barred)
            one_each, name = (
                all_of(at_most(own, 1) for own in held),
                f"{roles} roles, {barred} barred",
            )
            yield Case(
                legal, one_each, name, [none_of(own) for own in held if not barred] or [True]
            )
