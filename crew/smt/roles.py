"""Answers, roles and bids."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations
from typing import NamedTuple

from crew.model.mission import LeftOf, Role
from crew.model.table import Table
from crew.smt.jarvis import has_a_voice
from crew.smt.logic import Term, all_of, and_, any_of, at_least, exactly, none_of, not_, or_
from crew.smt.rules import Check, condition, definition, obeyed
from crew.smt.sets import Choice, Number, left_of, no_more, same, the
from crew.smt.state import BySeat, Duties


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
    duties: Duties, question: Question, answered: Choice, seat: Choice, word: str
) -> Term:
    """Each player who is asked may answer once, with one of the question's words."""
    asked = question.asks_commander or not_(same(seat, duties.commander))
    return all_of([asked, not_(same(seat, answered)), word in question.words])


def answer_checks(
    duties: Duties, question: Question, answered: Choice, seat: Choice, word: str
) -> list[Check]:
    """What an answer must obey."""
    return [
        answers_once.check(duties, question, answered, seat, word),
        has_a_voice.check(duties.jarvis, seat),
    ]


@definition("role.left-of")
def tied_roles(table: Table, hands: BySeat) -> Mapping[str, Choice]:
    """A role tied to a card falls to the left neighbour of its holder, face down or not."""
    return {
        role.name: left_of(tuple(hand.get(role.filled_by.card, False) for hand in hands))
        for role in table.mission.roles
        if isinstance(role.filled_by, LeftOf)
    }


@definition("role.left-of")
def duties_after_passes(duties: Duties, hands: BySeat) -> Duties:
    """Under one ruling a tied role is found again after a distress, unless it was given."""
    if duties.table.rulings.collector_fixed == "before-distress":
        return duties
    found = tied_roles(duties.table, hands)
    moved = {name: seat for name, seat in found.items() if name not in duties.given_roles}
    return replace(duties, roles={**duties.roles, **moved})


def open_roles(duties: Duties) -> list[Role]:
    """The roles that are still to be picked."""
    return [role for role in duties.table.mission.roles if role.name not in duties.roles]


@condition("role.pick")
def picked_by_right(duties: Duties, name: str, picker: Choice | None) -> Term:
    """An open role is filled by the commander, or by the crew (``None``), as the mission says."""
    role = next((role for role in open_roles(duties) if role.name == name), None)
    if role is None or (picker is None) != (role.filled_by == "crew-picks"):
        return False
    return picker is None or same(picker, duties.commander)


@condition("role.pick")
def may_be_named(duties: Duties, role: Role, member: Choice) -> Term:
    """One seat is named, and the commander names themself only where that is allowed."""
    self_pick = role.filled_by == "commander-picks" and duties.table.rulings.self_pick == "allowed"
    anyone = role.filled_by == "crew-picks" or self_pick
    return and_(exactly(member, 1), anyone or not_(same(member, duties.commander)))


@condition("role.different")
def has_no_picked_role(duties: Duties, member: Choice) -> Term:
    """Picked roles go to different seats."""
    picked = (r for r in duties.table.mission.roles if not isinstance(r.filled_by, LeftOf))
    return none_of(same(member, duties.holder(role.name)) for role in picked)


@condition("role.different")
def open_roles_can_be_filled(duties: Duties) -> Term:
    """Any k of the open roles have k candidates between them, so each can get its own."""
    roles, seats = open_roles(duties), duties.table.seats
    if len(roles) > seats:
        return False
    candidates = [
        [obeyed(_candidate_checks(duties, role, the(seat, seats))) for seat in range(seats)]
        for role in roles
    ]
    return all_of(
        at_least(map(any_of, zip(*group, strict=True)), size)
        for size in range(1, len(roles) + 1)
        for group in combinations(candidates, size)
    )


def _candidate_checks(duties: Duties, role: Role, member: Choice) -> list[Check]:
    checks = [may_be_named.check(duties, role, member), has_no_picked_role.check(duties, member)]
    if role.name == duties.table.mission.radio.silent:
        checks.append(has_a_voice.check(duties.jarvis, member))
    return checks


def appoint_checks(duties: Duties, name: str, picker: Choice | None, member: Choice) -> list[Check]:
    """What filling a role must obey."""
    checks = [picked_by_right.check(duties, name, picker)]
    for role in open_roles(duties):
        if role.name == name:
            checks += _candidate_checks(duties, role, member)
            checks.append(open_roles_can_be_filled.check(after_appointing(duties, name, member)))
    return checks


def after_appointing(duties: Duties, name: str, member: Choice) -> Duties:
    """The duties once a role is filled."""
    return replace(duties, roles={**duties.roles, name: member})


@condition("setup.bid")
def bids_in_turn(duties: Duties, seat: Choice, tricks: Number) -> Term:
    """From the commander clockwise, each seat names a number of tricks from none to all."""
    return and_(same(seat, duties.turn), no_more(tricks, [True] * duties.table.tricks))


@definition("setup.bid")
def after_bid(duties: Duties, seat: Choice, tricks: Sequence[Term]) -> Duties:
    """A bid binds the bidder, or their left neighbour if the mission says so."""
    bound = left_of(seat) if duties.table.mission.bids == "left-neighbour" else seat
    steps = [at_least(tricks, count) for count in range(1, duties.table.tricks + 1)]
    bids = tuple(
        tuple(or_(old, and_(is_bound, new)) for old, new in zip(bid, steps, strict=True))
        for bid, is_bound in zip(duties.bids, bound, strict=True)
    )
    return replace(duties, bids=bids, turn=left_of(duties.turn))
