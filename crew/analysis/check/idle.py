"""Roles, tokens and steps of the set-up that change no verdict. The constraints decide each."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import product

from crew.analysis.check.report import Finding
from crew.constraints import SetUp, assignment, obeyed, roles, tasks
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.free import free_setup
from crew.constraints.sets import some, the
from crew.logic import Impossible, Solver, Term, all_of, iff, known, not_, or_
from crew.model.goals import BidFor, Member, TaskCards
from crew.model.mission import LeftOf, Role
from crew.model.phrases import found_in
from crew.model.table import Table
from crew.model.tasks import ARROWS, Token
from crew.shortcuts.grounds import CONSTRAINTS, Grounds, joined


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
    picked = [role for role in about if not isinstance(role.filled_by, LeftOf)]
    placed = [role for role in picked if role in telling]
    for role in (role for role in about if role not in telling):
        others = [other for other in picked if other != role]
        if _seatings(table, placed, picked) == _seatings(table, placed, others):
            why = "no goal and no radio rule speaks of it"
            why = "its goals are always met" if about[role] else why
            sentence = f'The role "{role.name}" has no effect: {why}.'
            goals, details = about[role], {"role": role.name}
            grounds = CONSTRAINTS | joined(always_met[goal] for goal in goals)
            yield Finding("idle-role", sentence, goals, "[roles]", details=details, grounds=grounds)


def _seatings(table: Table, placed: Sequence[Role], picked: Sequence[Role]) -> list[bool]:
    """For each way to seat some of the picked roles, whether it is legal. Seat 0 commands."""
    table = replace(table, mission=replace(table.mission, roles=tuple(picked)))
    commander, jarvis = the(0, table.seats), 1 if table.variant == "jarvis" else None

    def is_legal(seats: Sequence[int]) -> bool:
        setup, checks = SetUp(table, commander, commander, (), {}, (), jarvis=jarvis), []
        for role, seat in zip(placed, seats, strict=True):
            picker = None if role.filled_by == "crew-picks" else commander
            checks += roles.appoint_checks(setup, role.name, picker, the(seat, table.seats))
            setup = roles.after_appointing(setup, role.name, the(seat, table.seats))
        return known(obeyed(checks))

    return list(map(is_legal, product(range(table.seats), repeat=len(placed))))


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
