"""Roles, answers and bids."""

from itertools import combinations

from crew.constraints import SetUp, obeyed
from crew.constraints.roles import (
    about_roles,
    after_appointing,
    answer_checks,
    appoint_checks,
    setup_after_passes,
)
from crew.constraints.sets import Choice, left_of, same, some, the
from crew.logic import (
    Term,
    all_of,
    and_,
    any_of,
    exactly,
    iff,
    implies,
    none_of,
    not_,
)
from crew.model.cards import Card
from crew.model.mission import Mission, RadioRules, Role
from crew.model.table import Table
from proofs.free import free_cards
from proofs.scoring import is_settled
from proofs.setting_up import any_set_up, any_start
from proofs.tables import FIVE, JARVIS, playing, under_each
from proofs.theorem import Case, Cases, theorem, whichever

_THREE_ROLES = Mission(
    title="three roles",
    roles=(Role("a", "crew-picks"), Role("b", "crew-picks"), Role("c", "commander-picks-other")),
    radio=RadioRules(silent="c"),
)
"""With three seats, two careless picks would leave only the commander for the last role."""
_BIDS = [Mission(title=f"{kind} bids", bids=kind) for kind in ("left-neighbour", "own")]


@theorem(
    "role.pick",
    "task.decision",
    "task.distribution",
    "task.draft",
    "task.hand-over",
    at=[*playing(11, 20, 24, 50, 46, 23, 33, 48), *playing(27, 32, crews=[FIVE])],
)
def the_set_up_settles_every_task_and_role(table: Table) -> Cases:
    """When play starts, each task has exactly one owner and each role exactly one holder.

    The search is told this as an implied fact. For longer drafts see `the_draft_cannot_get_stuck`.
    """
    choices, legal = any_set_up(table)
    every_role = set(choices.setup.roles) == {role.name for role in table.mission.roles}
    yield Case(legal, all_of([every_role, is_settled(choices.setup), *choices.facts]))


@theorem("role.pick", at=under_each("self-pick", playing(5, 33)))
def the_commander_picks_themself_only_where_allowed(table: Table) -> Cases:
    """The commander may pick any other seat, and themself only in missions such as 5, under the
    ruling that allows it; never in missions such as 33."""
    _, setup, given = any_start(table)
    member, (role,) = some("member", size=table.seats), table.mission.roles
    allowed = role.filled_by == "commander-picks" and table.rulings.self_pick == "allowed"
    then = iff(_may_appoint(setup, role, member), allowed or not_(same(member, setup.commander)))
    yield Case([*given, exactly(member, 1)], then)


@theorem("role.different", at=playing(50, _THREE_ROLES))
def picked_roles_go_to_different_seats(table: Table) -> Cases:
    """No seat is picked for two roles: in mission 50 the opener is not the closer."""
    choices, legal = any_set_up(table)
    yield Case(
        legal, none_of(same(*pair) for pair in combinations(choices.setup.roles.values(), 2))
    )


@theorem("role.different", at=playing(_THREE_ROLES, 50, 11))
def picking_roles_cannot_get_stuck(table: Table) -> Cases:
    """Whatever legal picks have been made, the next role has a candidate."""
    _, setup, given = any_start(table)
    cases: dict[str, Case] = {}
    legal: list[Term] = []
    for role in table.mission.roles:
        seats = (the(seat, table.seats) for seat in range(table.seats))
        cases[role.name] = Case([*legal], any_of(_may_appoint(setup, role, s) for s in seats))
        member = some("role", role.name, size=table.seats)
        legal.append(_may_appoint(setup, role, member))
        setup = after_appointing(setup, role.name, member)
    yield whichever(given, cases)


@theorem("jarvis.voice", at=under_each("self-pick", playing(11, crews=[JARVIS])))
def the_silent_member_is_a_person(table: Table) -> Cases:
    """In mission 11 the crew cannot dodge the silence by picking JARVIS, who has no radio."""
    choices, legal = any_set_up(table)
    yield Case(
        legal, not_(same(choices.setup.holder("chosen"), the(choices.state.jarvis, table.seats)))
    )


@theorem("role.left-of", at=under_each("collector-fixed", playing(46)))
def the_collector_plays_just_after_pink_9(table: Table) -> Cases:
    """In mission 46 the collector is the next seat clockwise from whoever holds pink 9, before the
    distress signal or after it as the ruling says."""
    state, setup, given = any_start(table)
    passed = free_cards(table, "holds_after_passing")
    hands = state.hands if table.rulings.collector_fixed == "before-distress" else passed
    collector = setup_after_passes(setup, passed).holder("collector")
    holds = [hand[Card("P9")] for hand in hands]
    next_to_it = any_of(and_(holds[seat - 1], collector[seat]) for seat in range(table.seats))
    yield Case([*given, exactly(holds, 1)], and_(exactly(collector, 1), next_to_it))


@theorem("setup.answer", at=playing(5, 50))
def those_who_are_asked_answer_once(table: Table) -> Cases:
    """Exactly the people who have not answered yet may do so; the commander only if the whole crew
    picks the roles."""
    _, setup, given = any_start(table)
    seat, answered = some("seat", size=table.seats), some("answered", size=table.seats)
    word, crew_picks = table.mission.answers[0], table.mission.roles[0].filled_by == "crew-picks"
    may = obeyed(answer_checks(setup, about_roles(table), answered, seat, word))
    barred = [answered, the(setup.jarvis, table.seats), *[setup.commander] * (not crew_picks)]
    yield Case([*given, exactly(seat, 1)], iff(may, none_of(same(seat, each) for each in barred)))


@theorem("setup.bid", at=playing(*_BIDS))
def every_seat_is_bound_by_exactly_its_bid(table: Table) -> Cases:
    """After one round of bids each seat must win the number that it named or, where the mission
    says so, the number that its right neighbour named."""
    choices, legal = any_set_up(table)
    setup, to_the_left = choices.setup, table.mission.bids == "left-neighbour"
    bound = (
        implies(binds, all_of(map(iff, bid, some("bid_above", turn, size=table.tricks))))
        for turn in range(table.seats)
        for binds, bid in zip(left_of(setup.commander, turn + to_the_left), setup.bids, strict=True)
    )
    yield Case(legal, all_of(bound))


def _may_appoint(setup: SetUp, role: Role, member: Choice) -> Term:
    picker = None if role.filled_by == "crew-picks" else setup.commander
    return obeyed(appoint_checks(setup, role.name, picker, member))
