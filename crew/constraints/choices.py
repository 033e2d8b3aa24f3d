"""The set-up steps of an agenda, unrolled with variables for the choices that are still open."""

from collections.abc import Callable, Mapping
from typing import TypeAlias, assert_never

from crew.constraints import assignment, bids, draft, passing, roles
from crew.constraints.agenda import Agenda, Step
from crew.constraints.play import choosable
from crew.constraints.rules import Check, provided
from crew.constraints.sets import Choice, chosen_in, members_in, only_if, some, some_cards, the
from crew.constraints.state import BySeat, SetUp, State
from crew.logic import Model, Term, Var, all_of, any_of, at_most, exactly, implies, not_
from crew.model.cards import Card
from crew.model.moves import (
    DIRECTIONS,
    Appoint,
    Assign,
    Bid,
    Direction,
    Distress,
    Draft,
    HandOver,
    Move,
    Pass,
    Shift,
    Swap,
    Take,
)

Spelling: TypeAlias = Callable[[Model], list[Move]]
"""The moves that a step's variables stand for, once they have values."""


class Choices:
    """The choices up to the first trick. Answers bind nobody, so none is given.

    `name` starts the name of every variable, which keeps two set-ups apart. `any_card` is that of
    `choosable`.
    """

    def __init__(
        self, state: State, setup: SetUp, name: str = "", *, any_card: bool = False
    ) -> None:
        self.state, self.setup, self._name, self._any_card = state, setup, name, any_card
        self.checks: list[Check] = []
        self.facts: list[Term] = []
        """What the checks imply, and a solver would be slow to see."""
        self.spellings: list[Spelling] = []
        self.direction: Mapping[Direction, Term] = {}
        self.passes: BySeat = ()

    def unroll(self, agenda: Agenda) -> None:
        """Add every step that settles tokens, roles, bids or owners."""
        for number, step in enumerate(agenda):
            match step:
                case Step.SWAP | Step.SHIFT:
                    self._move_tokens(step)
                case Step.APPOINT:
                    self._appoint()
                case Step.DRAFT:
                    self._draft()
                case Step.BID:
                    self._bid(number)
                case Step.TAKE:
                    self._take(number)
                case Step.ASSIGN:
                    self._assign(len(self.setup.tasks) - agenda[number:].count(Step.ASSIGN))
                case Step.HAND_OVER:
                    self._hand_over()
                case Step.ASK_ABOUT_ROLES | Step.ASK_ABOUT_TASKS:
                    pass
                case Step.DISTRESS | Step.PASS | Step.TRICK | Step.EXCHANGE:
                    break
                case _:
                    assert_never(step)
        self.facts += [exactly(task.owner, 1) for task in self.setup.tasks]

    def offer_distress(self) -> None:
        """Let the crew send the distress signal, or not."""
        direction: dict[Direction, Term] = {way: Var(f"distress({way})") for way in DIRECTIONS}
        self.checks.append(Check("distress.pass", at_most(direction.values(), 1)))
        self.spellings.append(lambda model: list(map(Distress, members_in(model, direction))))
        self.pass_cards(direction, ({},) * len(self.state.hands))

    def pass_cards(self, direction: Mapping[Direction, Term], named: BySeat) -> None:
        """If the signal is sent, every seat that has not named its card does so."""
        sent, passes = any_of(direction.values()), list(named)
        waiting = [seat for seat, card in enumerate(named) if not card]
        for seat in waiting:
            among = choosable(self.setup.table, self.state.hands[seat], self._any_card)
            passes[seat] = only_if(sent, some_cards("passes", seat, among=among))
            self.checks += provided(sent, passing.pass_checks(self.state, seat, passes[seat]))
        self.spellings.append(
            lambda model: [Pass(s, card) for s in waiting for card in members_in(model, passes[s])]
        )
        self.direction, self.passes = direction, tuple(passes)
        self.state = passing.after_passes(self.state, direction, self.passes)
        self.setup = roles.setup_after_passes(self.setup, self.state.hands)

    def _move_tokens(self, step: Step) -> None:
        first, second = self._some_task("token_from"), self._some_task("token_to")
        swap = step is Step.SWAP
        rule = assignment.swaps_two_tokens if swap else assignment.shifts_to_bare_task
        self.checks += provided(any_of(first + second), [rule.check(self.setup, first, second)])
        self.spellings.append(
            lambda model: [
                (Swap if swap else Shift)(a, b)
                for a in self._cards(model, first)
                for b in self._cards(model, second)
            ]
        )
        self.setup = assignment.after_moving_tokens(self.setup, first, second)

    def _appoint(self) -> None:
        role, commander = roles.open_roles(self.setup)[0], self.setup.commander
        picker = None if role.filled_by == "crew-picks" else commander
        member = self._some_seat("role", role.name)
        self.checks += roles.appoint_checks(self.setup, role.name, picker, member)
        self.spellings.append(
            lambda model: [
                Appoint(chosen_in(model, picker)[0] if picker else None, role.name, seat)
                for seat in chosen_in(model, member)
            ]
        )
        self.setup = roles.after_appointing(self.setup, role.name, member)

    def _draft(self) -> None:
        names = list(draft.free_roles(self.setup))
        takes = draft.no_pass_before(self.setup)
        turns = [self._draft_turn(names) for _ in range(draft.longest_draft(self.setup))]
        self.facts += [any_of(taken.values()) for taken in turns[:takes]]
        self.checks.append(Check("setup.order", not_(draft.goes_on(self.setup))))
        self.facts += [exactly(self.setup.holder(name), 1) for name in names]

    def _draft_turn(self, names: list[str]) -> draft.Roles:
        """Once every role is taken, a turn can only be a pass, and is no move."""
        setup, seat = self.setup, draft.drafter(self.setup)
        taken = {name: Var(f"{self._name}drafts({setup.draft_turns}, {name})") for name in names}
        self.checks += draft.draft_checks(setup, seat, taken)
        self.spellings.append(
            lambda model: [
                Draft(taker, min(members_in(model, taken), default=None))
                for taker in chosen_in(model, seat)
                if model[draft.goes_on(setup)]
            ]
        )
        self.setup = draft.after_drafting(setup, seat, taken)
        return taken

    def _bid(self, number: int) -> None:
        waiting = bids.open_bids(self.setup)
        seat = bids.bidder_for(self.setup, waiting[0]) if waiting else self.setup.turn
        steps = some(f"{self._name}bid_above", number, size=self.setup.table.tricks)
        check = bids.bid_check(self.setup, seat, steps)
        self.checks += [check, Check(check.clause, all_of(map(implies, steps[1:], steps)))]
        self.spellings.append(
            lambda model: [Bid(chosen_in(model, seat)[0] if seat else None, model.count(steps))]
        )
        self.setup = bids.after_bidding(self.setup, seat, steps)

    def _take(self, number: int) -> None:
        seat, task = self.setup.turn, self._some_task("takes", number)
        self.checks.append(assignment.takes_free_task.check(self.setup, seat, task))
        self.spellings.append(
            lambda model: [
                Take(taker, card)
                for taker in chosen_in(model, seat)
                for card in self._cards(model, task)
            ]
        )
        self.setup = assignment.after_take(self.setup, seat, task)

    def _assign(self, place: int) -> None:
        count, commander = len(self.setup.tasks), self.setup.commander
        decision = self.setup.table.mission.tasks.assign == "decision"
        tasks = (True,) * count if decision else the(place, count)
        owner = self._some_seat("assigned", place)
        self.checks += assignment.assign_checks(self.setup, commander, tasks, owner)
        self.spellings.append(
            lambda model: [
                Assign(giver, None if decision else self._cards(model, tasks)[0], seat)
                for giver in chosen_in(model, commander)
                for seat in chosen_in(model, owner)
            ]
        )
        self.setup = assignment.after_giving(self.setup, tasks, owner)

    def _hand_over(self) -> None:
        giver, owner = self._some_seat("hands_over"), self._some_seat("handed_to")
        task = self._some_task("handed")
        check = assignment.hands_over_own_task.check(self.setup, giver, task, owner)
        self.checks += provided(any_of(task), [check])
        self.spellings.append(
            lambda model: [
                HandOver(seat, card, to)
                for card in self._cards(model, task)
                for seat in chosen_in(model, giver)
                for to in chosen_in(model, owner)
            ]
        )
        self.setup = assignment.after_giving(self.setup, task, owner)

    def _some_seat(self, name: str, *place: object) -> Choice:
        return some(self._name + name, *place, size=self.setup.table.seats)

    def _some_task(self, name: str, *place: object) -> Choice:
        return some(self._name + name, *place, size=len(self.setup.tasks))

    def _cards(self, model: Model, tasks: Choice) -> list[Card]:
        chosen = (self.setup.tasks[place] for place in chosen_in(model, tasks))
        return [card for task in chosen for card in members_in(model, task.card)]
