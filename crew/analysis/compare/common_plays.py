"""Several missions judging one deal, play, drawing order, owners and roles of the same name.

"A play that wins A" is always a game of A: A's own rules give its tasks, owners, roles and
exchange. B judges that play by its win conditions alone, and sets up only what A lacks. Tokens
stay where they are laid. So what is found about two missions depends on no third.
"""

from collections.abc import Hashable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Final

from crew.analysis.inquiry import Example, Inquiry, Reply, grounds_of
from crew.constraints import Search, SetUp, obeyed, roles
from crew.constraints.agenda import Step, agenda_of
from crew.constraints.assignment import has_hand_over
from crew.constraints.choices import Choices
from crew.constraints.deal import drawn_from_pile, first_setup, needs_no_redeal, token_laid_on
from crew.constraints.sets import Choice, same, some, the
from crew.engine.deal import misdeals
from crew.logic import Impossible, Term, TimeLimit, Unknown, all_of, exactly, implies
from crew.model.mission import LeftOf, Mission, Role, TaskRules
from crew.model.record import Record
from crew.model.table import Table
from crew.shortcuts.any_deal import follows_a_card
from crew.shortcuts.demands import demands_of
from crew.shortcuts.grounds import Grounds

_ASSIGNING: Final = (Step.TAKE, Step.ASSIGN, Step.HAND_OVER)


class CommonPlays:
    """The plays that missions for the same crew can all judge. A side is a mission's place."""

    def __init__(self, tables: Sequence[Table], limit: TimeLimit) -> None:
        self.tables, self._terms = tables, dict[Hashable, Term]()
        self._some_wins: dict[int, Reply] = {}
        piles = {table.mission.tasks.drawn_from for table in tables if table.task_count}
        tasks = TaskRules(
            count=max(table.task_count for table in tables),
            drawn_from=piles.pop() if len(piles) == 1 else None,
            assign="random",
        )
        bids = any(table.mission.bids for table in tables)
        joint = Mission(tasks=tasks, bids="own" if bids else None)
        self._inquiries = {
            after: Inquiry(
                replace(tables[0], mission=replace(joint, exchange_after=after)),
                limit,
                self._judges,
                distress=any(map(follows_a_card, tables)),
            )
            for after in {table.mission.exchange_after for table in tables}
        }

    def inquiry(self, side: int) -> Inquiry:
        """About all plays with a side's exchange, whoever owns the tasks and has the roles."""
        return self._inquiries[self.tables[side].mission.exchange_after]

    def wins(self, side: int, but_not: int | None = None, *, any_set_up: bool = False) -> Reply:
        """A play that wins one mission, and perhaps loses another."""
        met = demands_of(self.tables[side], side)
        missed = None if but_not is None else demands_of(self.tables[but_not], but_not)
        provided = None if any_set_up else partial(self._is_set_up, side, but_not)
        return self.inquiry(side).ask(met, missed, provided)

    def alone_can_be_won(self, side: int, other: int) -> bool | Unknown:
        """Whether some game wins one mission and none wins the other.

        It is asked when every play that wins the one wins the other too. So it can hold only where
        the set-ups differ, as the other then judges plays that are no games of its own.
        """
        if _set_up_of(self.tables[side]) == _set_up_of(self.tables[other]):
            return False
        if isinstance(theirs := self.some_win(other), Example):
            return False
        if isinstance(own := self.some_win(side), Impossible):
            return False
        return Unknown() if Unknown() in (own, theirs) else True

    def some_win(self, side: int) -> Reply:
        """A game that wins a mission. An answer is kept."""
        if self._some_wins.get(side, Unknown()) == Unknown():
            self._some_wins[side] = self.wins(side)
        return self._some_wins[side]

    def why_impossible(self, side: int) -> Grounds:
        """The grounds on which `some_win` has found that no game wins a mission, if it has."""
        return grounds_of([self._some_wins.get(side, Unknown())])

    def played_out(self, example: Example, side: int) -> Record:
        """An example as a position of one mission, without the set-up rules that it breaks."""
        search, table = example.formula.search, self.tables[side]
        record = search.position(example.model, example.formula.sides[side])
        mission = replace(table.mission, exchange_after=search.table.mission.exchange_after)
        broken = {misdeal.rule for misdeal in misdeals(record.start)}
        if "task.draw" in broken:
            any_cards = replace(mission.tasks, drawn_from=None, one_colour=False)
            mission = replace(mission, tasks=any_cards)
        if "deal.redeal" in broken:
            mission = replace(mission, redeal=())
        if mission != table.mission:
            table = replace(table, mission=replace(mission, number=None, name=None))
        return replace(record, start=replace(record.start, table=table))

    def _judges(self, search: Search) -> list[SetUp]:
        owners = [_seat(search, "owner", place) for place in range(search.table.task_count)]
        names = sorted({role.name for table in self.tables for role in table.mission.roles})
        holders = {name: _seat(search, "holder", name) for name in names}
        search.require(*(exactly(seat, 1) for seat in (*owners, *holders.values())))
        bidders = sorted({role for table in self.tables for role, _ in table.mission.role_bids})
        bids = {role: some("bid_of", role, size=search.table.tricks) for role in bidders}
        search.require(*(all_of(map(implies, steps[1:], steps)) for steps in bids.values()))

        def judge(table: Table) -> SetUp:
            tasks = tuple(
                task._replace(owner=owners[place], token=token_laid_on(table, place))
                for place, task in enumerate(search.setup.tasks[: table.task_count])
            )
            held = {role.name: holders[role.name] for role in table.mission.roles}
            return replace(search.setup, table=table, tasks=tasks, roles=held, role_bids=bids)

        return list(map(judge, self.tables))

    def _is_set_up(self, side: int, other: int | None, search: Search) -> Term:
        """The set-up is one that a side allows, and the other allows what it adds to that."""
        own, theirs = self.tables[side], self.tables[side if other is None else other]
        shared = frozenset(role.name for role in own.mission.roles)
        tasked = own if own.task_count else theirs
        rules = tasked.mission.tasks
        assigning = tasked.task_count, rules.assign, has_hand_over(tasked)
        parts = {
            ("redeal", own.mission.redeal): partial(_dealt, own),
            (tasked.task_count, rules.drawn_from, rules.one_colour): partial(_drawn, tasked),
            assigning: partial(_assigned, tasked, f"{assigning} "),
            (own.mission.roles, own.mission.radio): partial(_filled, own, frozenset()),
            (theirs.mission.roles, theirs.mission.radio, shared): partial(_filled, theirs, shared),
        }
        for key, terms in parts.items():
            if (search, key) not in self._terms:
                self._terms[search, key] = all_of(terms(search))
        return all_of(self._terms[search, key] for key in parts)


def _set_up_of(table: Table) -> Hashable:
    mission = table.mission
    tasks = replace(mission.tasks, tokens=())
    return tasks, mission.redeal, mission.roles, mission.radio.silent, mission.exchange_after


def _seat(search: Search, name: str, which: object) -> Choice:
    return some(name, which, size=search.table.seats)


def _dealt(table: Table, search: Search) -> Iterator[Term]:
    yield needs_no_redeal(table, search.dealt.hands)


def _drawn(table: Table, search: Search) -> Iterator[Term]:
    yield drawn_from_pile(table, [task.card for task in search.setup.tasks[: table.task_count]])


def _assigned(table: Table, name: str, search: Search) -> Iterator[Term]:
    """Some way of giving out this mission's tasks leads to the owners that all share."""
    drawn = search.setup.tasks[: table.task_count]
    unowned = tuple(task._replace(owner=the(None, table.seats)) for task in drawn)
    choices = Choices(search.dealt, first_setup(table, search.dealt, unowned, {}), name)
    choices.unroll(tuple(step for step in agenda_of(choices.setup, False) if step in _ASSIGNING))
    yield obeyed(choices.checks)
    for place, task in enumerate(choices.setup.tasks):
        yield same(task.owner, _seat(search, "owner", place))


def _filled(table: Table, given: frozenset[str], search: Search) -> Iterator[Term]:
    """The roles that are not given are filled by this mission's rules, if seats are left."""
    holders = {role.name: _seat(search, "holder", role.name) for role in table.mission.roles}
    setup = first_setup(table, search.dealt, (), {n: holders[n] for n in holders if n in given})
    setup = roles.setup_after_passes(setup, search.states[0].hands)
    fillable = roles.open_roles_can_be_filled(setup)
    waiting = [role for role in table.mission.roles if role.name not in given]
    yield from _drafted(table, tuple(role for role in waiting if role.is_drafted), search)
    for role in (role for role in waiting if not role.is_drafted):
        if isinstance(role.filled_by, LeftOf):
            yield same(holders[role.name], setup.holder(role.name))
        else:
            picker = None if role.filled_by == "crew-picks" else setup.commander
            checks = roles.appoint_checks(setup, role.name, picker, holders[role.name])
            yield implies(fillable, obeyed(checks))
            setup = roles.after_appointing(setup, role.name, holders[role.name])


def _drafted(table: Table, drafted: tuple[Role, ...], search: Search) -> Iterator[Term]:
    """Some draft of these roles leads to the holders that all share."""
    table = replace(table, mission=Mission(roles=drafted, radio=table.mission.radio))
    name = f"{drafted} {table.mission.radio.silent} "
    choices = Choices(search.dealt, first_setup(table, search.dealt, (), {}), name)
    choices.unroll(agenda_of(choices.setup, False))
    yield obeyed(choices.checks)
    for role in drafted:
        yield same(choices.setup.holder(role.name), _seat(search, "holder", role.name))
