"""Roles, answers and bids."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations, permutations

from crew.constraints import SetUp, State, obeyed
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.choices import Choices
from crew.constraints.roles import (
    about_roles,
    after_appointing,
    answer_checks,
    appoint_checks,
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
    or_,
)
from crew.model.cards import ROCKET_4, Card
from crew.model.goals import COMMANDER
from crew.model.mission import Mission, RadioRules, Role, RoleBid
from crew.model.table import Table
from proofs.drafts import drafting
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
_ROLE_BIDS = Mission(
    title="bids for roles",
    roles=(Role("a", "draft"), Role("b", "crew-picks")),
    role_bids=(RoleBid("b", "by-the-others"), RoleBid("a", "secret"), RoleBid(COMMANDER, "open")),
)


@theorem(
    "role.pick",
    "role.draft",
    "task.decision",
    "task.distribution",
    "task.draft",
    "task.hand-over",
    at=[
        *playing(11, 20, 24, 50, 46, 23, 33, 48, drafting(2, 2, "barred 0")),
        *playing(27, 32, crews=[FIVE]),
    ],
)
def the_set_up_settles_every_task_and_role(table: Table) -> Cases:
    """When play starts, each task has exactly one owner and each role exactly one holder.

    The search is told this as an implied fact. For longer drafts see `the_draft_cannot_get_stuck`
    and `a_drafted_role_goes_to_one_seat_that_may_have_it`.
    """
    choices, legal = any_set_up(table)
    every_role = set(choices.setup.roles) == {role.name for role in table.mission.roles}
    yield Case(legal, all_of([every_role, is_settled(choices.setup), *choices.facts]))


@theorem("role.pick", "distress.no-rocket", at=under_each("self-pick", playing(5, 33)))
def the_commander_picks_themself_only_where_allowed(table: Table) -> Cases:
    """The commander may pick any other seat, and themself only in missions such as 5, under the
    ruling that allows it. In no other way does the chosen member come to start with rocket 4, a
    distress signal included."""
    state, setup, given = any_start(table)
    member, (role,) = some("member", size=table.seats), table.mission.roles
    allowed = role.filled_by == "commander-picks" and table.rulings.self_pick == "allowed"
    choices = Choices(state, after_appointing(setup, role.name, member))
    choices.offer_distress()
    has_it = same(choices.setup.holder(role.name), _holders(choices.state, ROCKET_4))
    then = iff(_may_appoint(setup, role, member), allowed or not_(has_it))
    given += [exactly(member, 1), obeyed(choices.checks)]
    yield Case(given, then, examples=[and_(has_it, choices.direction["left"])])


@theorem("role.different", at=playing(50, _THREE_ROLES))
def picked_roles_go_to_different_seats(table: Table) -> Cases:
    """The crew can fill the roles in exactly the ways that give each to a different seat, which
    could have had it as the mission's only role. The order of the picks makes no difference."""
    _, setup, given = any_start(table)
    roles = table.mission.roles
    members = {role: some("role", role.name, size=table.seats) for role in roles}

    def alone(role: Role) -> Term:
        only = replace(table, mission=replace(table.mission, roles=(role,)))
        return _may_appoint(replace(setup, table=only), role, members[role])

    def can_pick(setup: SetUp, order: Sequence[Role]) -> Term:
        if not order:
            return True
        role, *rest = order
        after = after_appointing(setup, role.name, members[role])
        return and_(_may_appoint(setup, role, members[role]), can_pick(after, rest))

    apart = none_of(same(*pair) for pair in combinations(members.values(), 2))
    fair = and_(apart, all_of(map(alone, roles)))
    then = all_of(iff(can_pick(setup, order), fair) for order in permutations(roles))
    yield Case([*given, *(exactly(each, 1) for each in members.values())], then, examples=[fair])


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
    """Two players cannot dodge the silence of mission 11 by picking JARVIS, so under the default
    ruling the deal decides it: whoever of the two lacks rocket 4 keeps silent."""
    choices, legal = any_set_up(table)
    silent = choices.setup.holder("chosen")[: table.players]
    lacks_it = map(not_, _holders(choices.state, ROCKET_4))
    no_choice = table.rulings.self_pick == "allowed" or all_of(map(iff, silent, lacks_it))
    yield Case(legal, and_(exactly(silent, 1), no_choice))


@theorem("role.left-of", "distress.pass", at=under_each("collector-fixed", playing(46)))
def the_collector_plays_just_after_pink_9(table: Table) -> Cases:
    """In mission 46 the collector starts play one seat clockwise from pink 9, with one exception.
    Under the default ruling a distress signal that passes pink 9 to the left gives it to the
    collector, and one that passes it to the right puts it two seats before them."""
    state, setup, given = any_start(table)
    choices, nine = Choices(state, setup), Card("P9")
    choices.offer_distress()
    passed = any_of(card[nine] for card in choices.passes)
    outruns = and_(passed, table.rulings.collector_fixed == "before-distress")
    left, right = (and_(outruns, choices.direction[way]) for way in ("left", "right"))
    collector, holder = choices.setup.holder("collector"), _holders(choices.state, nine)
    then = (
        implies(when, all_of(map(iff, collector, left_of(holder, seats))))
        for seats, when in enumerate([left, not_(outruns), right])
    )
    examples = [not_(any_of(choices.direction.values()))]
    examples += [and_(passed, sent) for sent in choices.direction.values()]
    yield Case(
        [*given, obeyed(choices.checks)], all_of([exactly(collector, 1), *then]), "", examples
    )


@theorem("setup.answer", at=playing(5, 50))
def those_who_are_asked_answer_once(table: Table) -> Cases:
    """In whatever order the crew speaks, a question can go on being answered until there is an
    answer for each person but the commander, and no longer. Where the whole crew picks the roles
    there is one more."""
    _, setup, given = any_start(table)
    word, crew_picks = table.mission.answers[0], table.mission.roles[0].filled_by == "crew-picks"
    answered, asked = the(None, table.seats), table.players - (not crew_picks)

    def may_answer(answered: Choice, seat: Choice) -> Term:
        return obeyed(answer_checks(setup, about_roles(table), answered, seat, word))

    cases: dict[str, Case] = {}
    legal: list[Term] = []
    for count in range(asked + 1):
        goes_on = any_of(may_answer(answered, the(s, table.seats)) for s in range(table.seats))
        cases[f"after {count}"] = Case([*legal], iff(goes_on, count < asked))
        seat = some("answers", count, size=table.seats)
        legal += [exactly(seat, 1), may_answer(answered, seat)]
        answered = tuple(map(or_, answered, seat))
    yield whichever(given, cases)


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


@theorem("role.bid", at=playing(_ROLE_BIDS))
def every_role_is_bound_by_exactly_its_bid(table: Table) -> Cases:
    """Each role is bound by the number that was named for it, whoever named it. So a seat that
    holds two roles can be bound by two different numbers."""
    choices, legal = any_set_up(table)
    setup, first = choices.setup, agenda_of(any_start(table)[1], False).index(Step.BID)
    bound = (
        all_of(map(iff, setup.role_bids[bid.role], some("bid_above", step, size=table.tricks)))
        for step, bid in enumerate(table.mission.role_bids, first)
    )
    differ = and_(setup.role_bids["a"][0], not_(setup.role_bids[COMMANDER][0]))
    yield Case(
        legal, all_of(bound), examples=[and_(same(setup.roles["a"], setup.commander), differ)]
    )


def _holders(state: State, card: Card) -> Choice:
    return tuple(hand[card] for hand in state.hands)


def _may_appoint(setup: SetUp, role: Role, member: Choice) -> Term:
    picker = None if role.filled_by == "crew-picks" else setup.commander
    return obeyed(appoint_checks(setup, role.name, picker, member))
