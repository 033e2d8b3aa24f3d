"""Counting: roles and owners.

What the totals state of a set-up that the search makes. `totals_meaning` has the method.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import chain, product, starmap
from typing import Any, get_args

from crew.constraints import SetUp, obeyed
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.assignment import (
    after_giving,
    after_take,
    hands_over_own_task,
    takes_free_task,
)
from crew.constraints.choices import Choices
from crew.constraints.free import free_setup
from crew.constraints.sets import (
    Choice,
    left_of,
    some,
    the,
)
from crew.logic import Term, all_of, and_, exactly, iff, implies, not_
from crew.model.cards import Card
from crew.model.mission import Assignment, Drafting, LeftOf, Mission, Picker, RadioRules, Role
from crew.model.table import Table
from crew.shortcuts import seating
from crew.shortcuts.seating import MOST_DRAFTED, seatings
from crew.shortcuts.totals import Totals
from proofs.fault import miswritten
from proofs.numbers import Whole, count, total
from proofs.scoring import is_settled
from proofs.setting_up import any_set_up, any_start
from proofs.shortcuts.totals_meaning import (
    Meant,
    any_numbers,
    is_seated,
    is_sum,
    tasks_owned,
    with_task_rules,
)
from proofs.tables import (
    CHALLENGE,
    FIVE,
    FOUR,
    JARVIS,
    JARVIS_CHALLENGE,
    PEOPLE,
    THREE,
    under_each,
)
from proofs.theorem import Case, Cases, theorem


@theorem(
    at=[FIVE, JARVIS, THREE, FOUR, CHALLENGE, JARVIS_CHALLENGE],
    faulty={
        "no-hand-over": miswritten(
            Totals._owners,
            "int(has_hand_over(table))",
            "0",
            "Every seat keeps the tasks that it was dealt out.",
        ),
        "the-draft-starts-to-the-left": miswritten(
            Totals._owners, "(seat - first)", "(seat - first - 1)", "The commander drafts last."
        ),
        "distribution-is-a-draft": miswritten(
            Totals._owners,
            'assign == "distribution"',
            "False",
            "A distribution gives the odd tasks to the first seats.",
        ),
        "the-commander-decides-for-themself": miswritten(
            Totals._owners, "commander != seat", "commander == seat", "The commander keeps all."
        ),
        "a-role-is-held-by-all": miswritten(
            Totals._roles, "role) == seat", "role) != seat", "A seat holds the others' roles."
        ),
    },
)
def the_totals_allow_every_set_up(table: Table) -> Cases:
    """However the rules let roles be filled and tasks be given out and handed over, the totals
    allow it.

    It is proved for every number of tasks and way to assign them, with and without a hand-over.
    One take and one hand-over are proved from any owners of the whole pile, which covers fewer
    tasks as those that are never chosen. Roles are as `roles_share_a_seat_only_as_stated` has
    them. The commander is seated as in `any_deal`, and a task that has been given out is taken to
    have one owner.
    """
    yield _each(_roles_are_allowed(table), "roles")
    counts = range(len(table.task_pile) + 1)
    for assign in get_args(Assignment):
        tables = (with_task_rules(table, count=n, assign=assign, hand_over=True) for n in counts)
        yield _each(chain(*map(_owners_are_allowed, tables)), assign)
    yield _distributions_end_evenly(table)
    yield from _one_task_moves(table)


def _each(cases: Iterable[Case], name: str) -> Case:
    """Many small cases as one. The last of them is the example."""
    every = [(all_of(case.given), case.then) for case in cases]
    return Case([], all_of(starmap(implies, every)), name, [every[-1][0]], sums=True)


def _with_roles(table: Table, ways: Iterable[Any], silent: str | None = None) -> Table:
    roles = tuple(Role(f"role {number}", way) for number, way in enumerate(ways))
    return replace(table, mission=Mission(roles=roles, radio=RadioRules(silent=silent)))


def _roles_are_allowed(table: Table) -> Cases:
    drafts = (["draft"] * number for number in range(2, MOST_DRAFTED + 1))
    for ways in ["crew-picks", "commander-picks-other", "draft-not-commander"], *drafts:
        setup = free_setup(_with_roles(table, ways))
        given = [exactly(seat, 1) for seat in (setup.commander, *setup.roles.values())]
        given += [fact.holds(setup) for fact in seatings(setup.table)]
        yield Case(given, all_of(Totals._roles(Meant(setup))))


@theorem(
    at=[JARVIS, *PEOPLE],
    faulty={
        "drafted-roles-are-picked": miswritten(
            seating.seatings,
            "if role.is_picked]",
            "if role.is_picked or role.is_drafted]",
            "A drafted role never shares a seat.",
        ),
        "no-self-pick": miswritten(
            seating.seatings,
            '!= "allowed"',
            '== "allowed"',
            "The commander may pick themself under the wrong ruling.",
        ),
        "the-commander-keeps-up": miswritten(
            seating._drafted,
            'if "draft-not-commander" in ways.values():',
            "if False:",
            "The commander drafts as many roles as the others, even if barred from them.",
        ),
        "jarvis-keeps-up": miswritten(
            seating._drafted, "bars_jarvis or ", "", "JARVIS can always take a role."
        ),
    },
)
def roles_share_a_seat_only_as_stated(table: Table) -> Cases:
    """Picked roles go to different seats, some roles never go to the commander, and a draft gives
    each seat one role a round.

    It is proved for every pair of ways to fill roles and for a picked role to each seat, under both
    rulings; and for each length of draft of which anything is stated, with any number of its roles
    barred to the commander. The rules of the draft do not look at the order of the roles.
    """
    ways: list[Any] = [*get_args(Picker), *get_args(Drafting), LeftOf(Card("P9"))]
    every_seat = [*["crew-picks"] * (table.seats - 2), *ways[:2], *ways[-3:]]
    groups = {
        f"self-pick {ruled.rulings.self_pick}": [
            _with_roles(ruled, filled) for filled in (*product(ways, repeat=2), every_seat)
        ]
        for ruled in under_each("self-pick", [table])
    }
    for length in range(2, MOST_DRAFTED + 1):
        mixes = (["draft"] * n + ["draft-not-commander"] * (length - n) for n in range(length + 1))
        groups[f"a draft of {length}"] = [_with_roles(table, mix) for mix in mixes]
    groups["a draft of 2"].append(_with_roles(table, ["draft"] * table.seats, silent="role 0"))
    for name, tables in groups.items():
        cases = []
        for each in tables:
            choices, legal = any_set_up(each)
            stated = all_of(fact.holds(choices.setup) for fact in seatings(each))
            cases.append(Case([*legal, is_seated(choices.setup)], stated))
        yield _each(cases, name)._replace(sums=False)


def _owners_are_allowed(table: Table) -> Cases:
    """`_one_task_moves` and `_distributions_end_evenly` give the numbers after those steps."""
    state, setup, given = any_start(table)
    agenda, choices = agenda_of(setup, False), Choices(state, setup)
    if table.mission.tasks.assign == "distribution":
        dealt_out = any_numbers(table, "dealt_out")
        tasks = agenda.count(Step.ASSIGN)
        given += [total(dealt_out) == tasks, _is_even(dealt_out, tasks)]
    else:
        choices.unroll(tuple(step for step in agenda if step is Step.ASSIGN))
        dealt_out = tasks_owned(choices.setup)
    given += [is_seated(setup), obeyed(choices.checks)]
    for taken in range(agenda.count(Step.TAKE)):
        dealt_out = _moved(dealt_out, (), left_of(setup.turn, taken))

    def allows(setup: SetUp, owned: Sequence[Whole]) -> Term:
        return all_of(Totals._owners(Meant(setup, dealt_out=dealt_out, owned=owned)))

    yield Case(given, allows(setup, dealt_out))
    if Step.HAND_OVER in agenda:
        kept = Mission(tasks=replace(table.mission.tasks, hand_over=False))
        yield Case(given, allows(replace(setup, table=replace(table, mission=kept)), dealt_out))
        giver, taker = (some(name, size=table.seats) for name in ("giver", "taker"))
        owned = _moved(dealt_out, giver, taker)
        handed = [exactly(giver, 1), exactly(taker, 1), *(number >= 0 for number in owned)]
        yield Case([*given, *handed], allows(setup, owned))


def _is_even(owned: Sequence[Whole], tasks: int) -> Term:
    """Only as many seats as the remainder have more than their share, and they have one more."""
    share, remainder = divmod(tasks, len(owned))
    few_above = count(number > share for number in owned) <= remainder
    return all_of([few_above, *(number <= share + 1 for number in owned)])


def _distributions_end_evenly(table: Table) -> Case:
    """What is checked when the last of any number of tasks is given out."""
    most = with_task_rules(table, count=len(table.task_pile), assign="distribution")
    (state, start, _), given_out, cases = any_start(most), free_setup(most).tasks, []
    for place, last in enumerate(start.tasks):
        choices = Choices(state, replace(start, tasks=(*given_out[:place], last)))
        choices.unroll((Step.ASSIGN,))
        is_even = _is_even(tasks_owned(choices.setup), place + 1)
        cases.append(Case([choices.checks[-1].holds], is_even))
    cases.append(Case([obeyed(choices.checks)], exactly(choices.setup.tasks[-1].owner, 1)))
    return _each(cases, "the last task")


def _moved(owned: Sequence[Whole], giver: Choice, taker: Choice) -> list[Whole]:
    """How many tasks each seat owns, once one has gone to the taker."""
    return [n + count([taker[s]]) - count(giver[s : s + 1]) for s, n in enumerate(owned)]


def _one_task_moves(table: Table) -> Cases:
    """A take and a hand-over change the numbers of tasks owned as `_moved` says."""
    setup = free_setup(with_task_rules(table, count=len(table.task_pile), hand_over=True))
    task = some("chosen", size=len(setup.tasks))

    def moves(name: str, legal: Case, after: SetUp, giver: Choice, taker: Choice) -> Cases:
        steps = []
        for seat in range(table.seats):
            gives, gets = ([and_(so, who[seat]) for so in task] for who in (giver, taker))
            steps += [is_sum(giver[seat], *gives), is_sum(taker[seat], *gets)]
            steps += [
                exactly([old.owner[seat], not_(lost), gained, not_(new.owner[seat])], 2)
                for old, lost, gained, new in zip(
                    setup.tasks, gives, gets, after.tasks, strict=True
                )
            ]
        yield Case(legal.given, all_of([legal.then, *steps]), f"{name}, one by one")
        moved = map(Whole.__eq__, tasks_owned(after), _moved(tasks_owned(setup), giver, taker))
        yield Case(steps, all_of(moved), name, sums=True)

    after = after_take(setup, setup.turn, task)
    goes_round = all_of(map(iff, after.turn, left_of(setup.turn)))
    take = Case([takes_free_task(setup, setup.turn, task)], goes_round)
    yield from moves("a take", take, after, the(None, table.seats), setup.turn)
    if Step.HAND_OVER in agenda_of(setup, False):
        giver, taker = (some(name, size=table.seats) for name in ("giver", "taker"))
        legal = [is_settled(setup), hands_over_own_task(setup, giver, task, taker)]
        hand_over = Case(legal, and_(exactly(giver, 1), exactly(taker, 1)))
        yield from moves("a hand-over", hand_over, after_giving(setup, task, taker), giver, taker)
