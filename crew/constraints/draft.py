"""The draft of roles. What a seat takes in its turn is a set of roles, and a pass takes none."""

from collections.abc import Mapping
from dataclasses import replace
from typing import TypeAlias

from crew.constraints.jarvis import has_a_voice
from crew.constraints.rules import Check, condition, definition, obeyed, provided
from crew.constraints.sets import Choice, left_of, same, sparse
from crew.constraints.state import SetUp
from crew.logic import Term, all_of, and_, any_of, at_most, implies, none_of, not_, or_
from crew.model.mission import Role

Roles: TypeAlias = Mapping[str, Term]
"""For each role, whether it is in the set. Roles that certainly are not are left out."""


def free_roles(setup: SetUp) -> Roles:
    """The drafted roles that no seat has."""
    drafted = (role.name for role in setup.table.mission.roles if role.is_drafted)
    return sparse((name, none_of(setup.holder(name))) for name in drafted)


@definition("role.draft")
def drafter(setup: SetUp) -> Choice:
    """The draft goes round from the commander, as often as it must."""
    return left_of(setup.commander, setup.draft_turns)


@condition("role.draft")
def takes_free_role(setup: SetUp, seat: Choice, taken: Roles) -> Term:
    """The seat whose turn it is takes one drafted role that no seat has, or none."""
    free = free_roles(setup)
    are_free = (implies(is_taken, free.get(name, False)) for name, is_taken in taken.items())
    return all_of([same(seat, drafter(setup)), at_most(taken.values(), 1), *are_free])


@condition("role.draft")
def is_not_barred(setup: SetUp, role: Role, seat: Choice) -> Term:
    """The commander takes no role that is drafted by the others alone."""
    return role.filled_by != "draft-not-commander" or not_(same(seat, setup.commander))


@condition("role.pass")
def may_pass(setup: SetUp, seat: Choice) -> Term:
    """The seat can take no free role, or enough other seats have not yet had a turn."""
    free, still_to_come = free_roles(setup), setup.table.seats - 1 - setup.draft_turns
    can_take = (
        and_(free[role.name], obeyed(_taker_checks(setup, role, seat)))
        for role in setup.table.mission.roles
        if role.name in free
    )
    return or_(none_of(can_take), at_most(free.values(), still_to_come))


def _taker_checks(setup: SetUp, role: Role, seat: Choice) -> list[Check]:
    checks = [is_not_barred.check(setup, role, seat)]
    if role.name == setup.table.mission.radio.silent:
        checks.append(has_a_voice.check(setup.jarvis, seat))
    return checks


def draft_checks(setup: SetUp, seat: Choice, taken: Roles) -> list[Check]:
    """What a turn in the draft must obey."""
    checks = [takes_free_role.check(setup, seat, taken)]
    for role in setup.table.mission.roles:
        if role.name in taken:
            checks += provided(taken[role.name], _taker_checks(setup, role, seat))
    return checks + provided(none_of(taken.values()), [may_pass.check(setup, seat)])


@definition("role.draft")
def after_drafting(setup: SetUp, seat: Choice, taken: Roles) -> SetUp:
    """The role is the taker's. A pass is a turn too."""
    held = {
        name: tuple(
            or_(had, and_(is_taken, here))
            for had, here in zip(setup.holder(name), seat, strict=True)
        )
        for name, is_taken in taken.items()
    }
    return replace(setup, roles={**setup.roles, **held}, draft_turns=setup.draft_turns + 1)


def goes_on(setup: SetUp) -> Term:
    """Some drafted role is still free."""
    return any_of(free_roles(setup).values())


def no_pass_before(setup: SetUp) -> int:
    """For how many more turns too many roles are left for a pass, whichever are taken.

    Only a role that any seat may take is sure to keep the commander and JARVIS from passing.
    """
    mission, free = setup.table.mission, free_roles(setup)
    if len(free) < setup.table.seats - setup.draft_turns:
        return 0
    for_all = (
        r for r in mission.roles if r.filled_by == "draft" and r.name != mission.radio.silent
    )
    return sum(role.name in free for role in for_all)


def longest_draft(setup: SetUp) -> int:
    """How many more turns the draft can take: as many as if every seat passed whenever it might.

    JARVIS must pass only when the silent role alone is left, and then the commander may have to.
    """
    seats, mission, free = setup.table.seats, setup.table.mission, free_roles(setup)
    barred = {r.name for r in mission.roles if r.filled_by == "draft-not-commander"} & set(free)
    turn, left = setup.draft_turns, len(free)
    while left:
        passes = left < seats - turn or (turn % seats == 0 and left <= len(barred))
        turn, left = turn + 1, left - (not passes)
    if setup.jarvis is not None and mission.radio.silent in free:
        turn += 1 + (mission.radio.silent in barred)
    return turn - setup.draft_turns
