"""Roles, tokens and steps of the set-up that change no verdict. The constraints decide each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from operator import getitem
from typing import Final

from crew.analysis.check.report import Finding
from crew.constraints import SetUp, State, assignment, obeyed, tasks
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.choices import Choices
from crew.constraints.free import free_setup
from crew.constraints.sets import chosen_in, some, the
from crew.logic import Impossible, Model, Solver, Term, all_of, iff, not_, or_
from crew.model.cards import Seat
from crew.model.goals import BidFor, BidOf, Member, TaskCards
from crew.model.mission import LeftOf, Mission, Role
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.tasks import ARROWS, Token
from crew.shortcuts.grounds import CONSTRAINTS, Grounds, joined

_MOST_PLACED: Final = 5
"""More drafted roles than this can sit in too many ways to try them all."""


def idle_roles(table: Table, always_met: Mapping[str, Grounds]) -> Iterator[Finding]:
    """Roles that nothing speaks of, and that keep no other role from a seat.

    A goal that is `always_met`, on its own grounds, does not count as speaking of a role.
    """
    mission = table.mission
    about = {
        role: tuple(g.id for g in mission.goals if Member(role.name) in found_in(g.claim, Member))
        for role in mission.roles
    }
    silent = mission.radio.silent
    telling = [r for r in about if r.name == silent or not set(about[r]) <= set(always_met)]
    for role in (role for role in about if role not in telling):
        if not _keeps_a_seat(table, role, telling):
            why = "no goal and no radio rule speaks of it"
            why = "its goals are always met" if about[role] else why
            sentence = f'The role "{role.name}" has no effect: {why}.'
            goals, details = about[role], {"role": role.name}
            grounds = CONSTRAINTS | joined(always_met[goal] for goal in goals)
            yield Finding("idle-role", sentence, goals, "[roles]", details=details, grounds=grounds)


def _keeps_a_seat(table: Table, role: Role, telling: Sequence[Role]) -> bool:
    """Whether it may change where the roles that matter can sit. Picks and drafts never meet."""
    alike = [
        other
        for other in table.mission.roles
        if (other.is_picked and role.is_picked) or (other.is_drafted and role.is_drafted)
    ]
    placed = [other.name for other in alike if other in telling]
    if not placed or len(placed) > _MOST_PLACED:
        return bool(placed)
    others = [other for other in alike if other != role]
    return any(
        _seatings(table, alike, placed, jarvis) != _seatings(table, others, placed, jarvis)
        for jarvis in ((1, 2) if table.has_jarvis else (None,))
    )


def _seatings(
    table: Table, roles: Sequence[Role], placed: Sequence[str], jarvis: Seat | None
) -> set[tuple[Seat, ...]]:
    """Every way in which filling the roles can seat some of them. Seat 0 commands."""
    table = replace(table, mission=Mission(roles=tuple(roles), radio=table.mission.radio))
    commander = the(0, table.seats)
    setup = SetUp(table, commander, commander, (), {}, (), jarvis=jarvis)
    choices = Choices(State((), commander, ()), setup)
    choices.unroll(agenda_of(setup, owners_given=False))
    holders = [choices.setup.holder(name) for name in placed]
    solver, found = Solver([obeyed(choices.checks)], backend="cadical"), set[tuple[Seat, ...]]()
    while isinstance(model := solver.check({None: True}), Model):
        seats = tuple(chosen_in(model, holder)[0] for holder in holders)
        found.add(seats)
        solver.add(not_(all_of(map(getitem, holders, seats))))
    return found


def idle_setup(table: Table) -> Iterator[Finding]:
    """Steps of the set-up, and tokens, that nothing can come of."""
    mission, setup = table.mission, free_setup(table)
    claims = tuple(goal.claim for goal in mission.goals)
    tied = {r.name: setup.roles[r.name] for r in mission.roles if isinstance(r.filled_by, LeftOf)}
    steps = agenda_of(replace(setup, roles=tied), owners_given=False)
    arrows = [token for token in mission.tasks.tokens if token in ARROWS]

    def finding(section: str, sentence: str) -> Finding:
        return Finding("idle-setup", sentence, section=section, grounds=CONSTRAINTS)

    if mission.answers and Step.ASK_ABOUT_ROLES not in steps:
        yield finding("[answers]", "The answers are never asked for: no role is picked.")
    if mission.bids and not found_in(claims, BidFor):
        sentence = 'The bids have no effect: no goal has the bound "bid".'
        yield Finding("idle-setup", sentence, section="[bids]")
    for bid in mission.role_bids:
        if BidOf(Member(bid.role)) not in found_in(claims, BidOf):
            sentence = f'The bid for "{bid.role}" has no effect: it is the bound of no goal.'
            yield Finding("idle-setup", sentence, section="[bids]")
    followed = [cards.token for cards in found_in(claims, TaskCards)]
    if len(arrows) == 1 and arrows[0] not in followed and _is_idle(arrows[0], setup):
        yield finding("[tasks]", "A single arrow has no effect: arrows order only one another.")
    if mission.tasks.move_tokens and _never(_token_move(setup)):
        yield finding("[tasks]", "The setting move_tokens has no effect: no such move can be made.")


def _is_idle(token: Token, setup: SetUp) -> bool:
    """Without the token, any trick is judged the same, and the others can be moved as before."""
    table, size = setup.table, len(setup.tasks)
    laid = table.mission.tasks.tokens
    if table.mission.tasks.move_tokens and len(laid) > 1:
        return False
    bare = [task._replace(token={}) if token in task.token else task for task in setup.tasks]
    before, now = some("done_before", size=size), some("done_now", size=size)
    done = tasks.TasksDone(before, now, tuple(map(or_, before, now)))
    with_it, without = (
        all_of(obeyed(tasks.token_checks(table.rulings, drawn, each, done)) for each in laid)
        for drawn in (setup.tasks, bare)
    )
    return _never(not_(iff(with_it, without)))


def _token_move(setup: SetUp) -> Term:
    pair = [some(name, size=len(setup.tasks)) for name in ("token_from", "token_to")]
    return or_(
        assignment.swaps_two_tokens(setup, *pair), assignment.shifts_to_bare_task(setup, *pair)
    )


def _never(term: Term) -> bool:
    return isinstance(Solver([term], backend="cadical").check(), Impossible)
