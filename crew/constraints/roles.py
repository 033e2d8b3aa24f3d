"""Answers, and the roles that are picked or tied to a card."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from crew.constraints.jarvis import has_a_voice
from crew.constraints.rules import Check, condition, definition, obeyed
from crew.constraints.sets import Choice, left_of, same, the
from crew.constraints.state import BySeat, SetUp
from crew.logic import Term, all_of, and_, any_of, at_least, exactly, none_of, not_
from crew.model.mission import LeftOf, Role
from crew.model.table import Table


class Question(NamedTuple):
    """The words that may be said in answer, and whether the commander is asked too."""

    words: tuple[str, ...]
    asks_commander: bool = False


ABOUT_TASKS = Question(("yes", "no"))


@definition("setup.answer")
def about_roles(table: Table) -> Question:
    """Before roles are picked the mission's question is put, to all if the crew picks."""
    mission = table.mission
    return Question(mission.answers, any(role.filled_by == "crew-picks" for role in mission.roles))


@condition("setup.answer")
def answers_once(
    setup: SetUp, question: Question, answered: Choice, seat: Choice, word: str
) -> Term:
    """Each player who is asked may answer once, with one of the question's words."""
    asked = question.asks_commander or not_(same(seat, setup.commander))
    return all_of([asked, not_(same(seat, answered)), word in question.words])


def answer_checks(
    setup: SetUp, question: Question, answered: Choice, seat: Choice, word: str
) -> list[Check]:
    """What an answer must obey."""
    return [
        answers_once.check(setup, question, answered, seat, word),
        has_a_voice.check(setup.jarvis, seat),
    ]


@definition("role.left-of")
def tied_roles(table: Table, hands: BySeat) -> Mapping[str, Choice]:
    """A role tied to a card falls to its holder or their left neighbour, face down or not."""
    return {
        role.name: left_of(tuple(hand.get(tie.card, False) for hand in hands), tie.places)
        for role in table.mission.roles
        if isinstance(tie := role.filled_by, LeftOf)
    }


@definition("role.left-of")
def setup_after_passes(setup: SetUp, hands: BySeat) -> SetUp:
    """Under one ruling a tied role is found again after a distress, unless it was given."""
    if setup.table.rulings.collector_fixed == "before-distress":
        return setup
    found = tied_roles(setup.table, hands)
    moved = {name: seat for name, seat in found.items() if name not in setup.given_roles}
    return replace(setup, roles={**setup.roles, **moved})


def open_roles(setup: SetUp) -> list[Role]:
    """The roles that are still to be picked."""
    return [r for r in setup.table.mission.roles if r.is_picked and r.name not in setup.roles]


@condition("role.pick")
def picked_by_right(setup: SetUp, name: str, picker: Choice | None) -> Term:
    """An open role is filled by the commander, or by the crew (``None``), as the mission says."""
    role = next((role for role in open_roles(setup) if role.name == name), None)
    if role is None or (picker is None) != (role.filled_by == "crew-picks"):
        return False
    return picker is None or same(picker, setup.commander)


@condition("role.pick")
def may_be_named(setup: SetUp, role: Role, member: Choice) -> Term:
    """One seat is named, and the commander names themself only where that is allowed."""
    self_pick = role.filled_by == "commander-picks" and setup.table.rulings.self_pick == "allowed"
    anyone = role.filled_by == "crew-picks" or self_pick
    return and_(exactly(member, 1), anyone or not_(same(member, setup.commander)))


@condition("role.different")
def has_no_picked_role(setup: SetUp, member: Choice) -> Term:
    """Picked roles go to different seats."""
    picked = (r for r in setup.table.mission.roles if r.is_picked)
    return none_of(same(member, setup.holder(role.name)) for role in picked)


@condition("role.different")
def open_roles_can_be_filled(setup: SetUp) -> Term:
    """Any k of the open roles have k candidates between them, so each can get its own."""
    roles, seats = open_roles(setup), setup.table.seats
    if len(roles) > seats:
        return False
    candidates = [
        [obeyed(_candidate_checks(setup, role, the(seat, seats))) for seat in range(seats)]
        for role in roles
    ]
    return all_of(
        at_least(map(any_of, zip(*group, strict=True)), size)
        for size in range(1, len(roles) + 1)
        for group in combinations(candidates, size)
    )


def _candidate_checks(setup: SetUp, role: Role, member: Choice) -> list[Check]:
    checks = [may_be_named.check(setup, role, member), has_no_picked_role.check(setup, member)]
    if role.name == setup.table.mission.radio.silent:
        checks.append(has_a_voice.check(setup.jarvis, member))
    return checks


def appoint_checks(setup: SetUp, name: str, picker: Choice | None, member: Choice) -> list[Check]:
    """What filling a role must obey."""
    checks = [picked_by_right.check(setup, name, picker)]
    for role in open_roles(setup):
        if role.name == name:
            checks += _candidate_checks(setup, role, member)
            checks.append(open_roles_can_be_filled.check(after_appointing(setup, name, member)))
    return checks


def after_appointing(setup: SetUp, name: str, member: Choice) -> SetUp:
    """The set-up once a role is filled."""
    return replace(setup, roles={**setup.roles, name: member})
