"""Roles: picked, drafted, or tied to a card."""

from collections.abc import Iterator, Sequence
from itertools import permutations

from crew.engine import jarvis
from crew.engine.state import State, Step
from crew.model.cards import Seat
from crew.model.clauses import states
from crew.model.errors import IllegalMove
from crew.model.mission import LeftOf, Role
from crew.model.moves import Appoint, Draft
from crew.model.table import Table
from crew.model.wording import listed


def picked_roles(table: Table) -> list[Role]:
    """The roles that somebody chooses a seat for."""
    return [role for role in table.mission.roles if role.is_picked]


def unfilled(state: State) -> list[Role]:
    """The picked roles that have no seat yet."""
    return [role for role in picked_roles(state.table) if state.seat_of(role.name) is None]


def picker(state: State, role: Role) -> Seat | None:
    """Who fills a picked role: the commander, or None for the whole crew."""
    return None if role.filled_by == "crew-picks" else state.commander


@states("role.pick")
def _open_to_commander(table: Table, role: Role) -> bool:
    """The crew may pick the commander. The commander may pick themself only by a ruling."""
    if role.filled_by == "commander-picks":
        return table.rulings.self_pick == "allowed"
    return role.filled_by == "crew-picks"


@states("jarvis.voice")
def _open_to_jarvis(table: Table, role: Role) -> bool:
    """JARVIS may have any role but the silent one."""
    return role.name != table.mission.radio.silent


@states("role.different")
def can_fill(
    table: Table, roles: Sequence[Role], taken: set[Seat], commander: Seat, jarvis: Seat | None
) -> bool:
    """Whether these roles can all go to different seats that are not taken."""
    free = [seat for seat in range(table.seats) if seat not in taken]
    return any(
        all(
            (seat != commander or _open_to_commander(table, role))
            and (seat != jarvis or _open_to_jarvis(table, role))
            for role, seat in zip(roles, seats, strict=True)
        )
        for seats in permutations(free, len(roles))
    )


def taken_seats(state: State) -> set[Seat]:
    """The seats that already have a picked role."""
    picked = {role.name for role in picked_roles(state.table)}
    return {seat for name, seat in state.roles if name in picked}


@states("role.pick", "role.different")
def appoint(state: State, move: Appoint) -> State:
    """An unfilled role goes to a seat that may have it, and leaves seats for the other roles."""
    table, taken, roles = state.table, taken_seats(state), unfilled(state)
    role = next((role for role in roles if role.name == move.role), None)
    if role is None:
        raise IllegalMove("role.pick", "no such role is waiting to be filled.")
    if move.seat != picker(state, role):
        who = (
            "the crew" if picker(state, role) is None else f"the commander, seat {state.commander}"
        )
        raise IllegalMove("role.pick", f"this role is picked by {who}.")
    if move.member not in state.seats:
        raise IllegalMove("role.pick", f"there is no seat {move.member}.")
    if move.member == state.commander and not _open_to_commander(table, role):
        raise IllegalMove("role.pick", "the commander must pick someone else.")
    if move.member == state.start.jarvis and not _open_to_jarvis(table, role):
        raise IllegalMove("jarvis.voice", "JARVIS cannot be the silent member.")
    if move.member in taken:
        raise IllegalMove("role.different", f"seat {move.member} already has a role.")
    others = [other for other in roles if other != role]
    if not can_fill(table, others, taken | {move.member}, state.commander, state.start.jarvis):
        raise IllegalMove("role.different", "that would leave nobody for another role.")
    filled = tuple(sorted((*state.roles, (role.name, move.member))))
    return state._replace(step=Step.ROLES, roles=filled)


def appointments(state: State) -> Iterator[Appoint]:
    """The appointments worth trying: each unfilled role to each seat."""
    for role in unfilled(state):
        yield from (Appoint(picker(state, role), role.name, seat) for seat in state.seats)


@states("role.left-of")
def follow_cards(state: State) -> State:
    """A role tied to a card falls to the holder or the next seat, unless a position gives it."""
    holders = {card: seat for seat in state.seats for card in jarvis.cards_of(state, seat)}
    found = {
        role.name: state.left_of(holders[role.filled_by.card], role.filled_by.places)
        for role in state.table.mission.roles
        if isinstance(role.filled_by, LeftOf)
    }
    roles = dict(state.roles) | found | dict(state.start.roles)
    return state._replace(roles=tuple(sorted(roles.items())))


def undrafted(state: State) -> list[Role]:
    """The drafted roles that have no seat yet."""
    roles = state.table.mission.roles
    return [role for role in roles if role.is_drafted and state.seat_of(role.name) is None]


def next_drafter(state: State) -> Seat:
    """Turns go clockwise from the commander, round after round."""
    return state.left_of(state.commander, state.draft_turns)


def _barred(state: State, seat: Seat, role: Role) -> IllegalMove | None:
    if seat == state.commander and role.filled_by == "draft-not-commander":
        return IllegalMove("role.draft", "the commander may not have this role.")
    if seat == state.start.jarvis and not _open_to_jarvis(state.table, role):
        return IllegalMove("jarvis.voice", "JARVIS cannot be the silent member.")
    return None


@states("role.draft")
def draft(state: State, move: Draft) -> State:
    """Each seat in turn takes a free role that it may have, or passes. It may end with several."""
    if move.seat != next_drafter(state):
        raise IllegalMove("role.draft", f"it is seat {next_drafter(state)}'s turn to choose.")
    after = state._replace(step=Step.DRAFT, draft_turns=state.draft_turns + 1)
    if move.role is None:
        _check_pass(state, move.seat)
        return after
    role = next((role for role in undrafted(state) if role.name == move.role), None)
    if role is None:
        free = listed(role.name for role in undrafted(state))
        raise IllegalMove("role.draft", f"it is not among the free roles: {free}.")
    if refusal := _barred(state, move.seat, role):
        raise refusal
    return after._replace(roles=tuple(sorted((*state.roles, (role.name, move.seat)))))


@states("role.pass")
def _check_pass(state: State, seat: Seat) -> None:
    """A seat passes if it can take nothing, or if those who have had no turn can take the rest."""
    free, waiting = undrafted(state), state.table.seats - 1 - state.draft_turns
    if len(free) > waiting and any(_barred(state, seat, role) is None for role in free):
        raise IllegalMove("role.pass", "too few players are still to come to take what is left.")


def drafts(state: State) -> Iterator[Draft]:
    """The turns worth trying: each free role, and a pass."""
    yield from (Draft(next_drafter(state), role.name) for role in undrafted(state))
    yield Draft(next_drafter(state), None)
