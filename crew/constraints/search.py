"""Searching for whole games."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property

from crew.constraints import deal as dealing
from crew.constraints import state as symbolic
from crew.constraints.agenda import Step
from crew.constraints.bids import bidder_for
from crew.constraints.choices import Choices
from crew.constraints.deal import OPEN_DEAL, Deal
from crew.constraints.known_game import KnownGame, signal_of
from crew.constraints.play import Line, template
from crew.constraints.rules import Check, as_written, provided
from crew.constraints.sets import chosen_in, members_in, the
from crew.constraints.state import SetUp, Signal
from crew.constraints.verdict import Outcome, still_open
from crew.logic import Backend, Model, Solver, Term, any_of, not_
from crew.model import record as records
from crew.model.cards import Seat
from crew.model.errors import InputError
from crew.model.mission import Mission
from crew.model.moves import Bid, Distress, Draw, Move, Pass, Play, Radio
from crew.model.record import Record, Start
from crew.model.table import Table
from crew.model.tasks import Task


class Search:
    """The formula of every legal game with this beginning, to be asked any number of questions.

    What is not given is left to the solver: the deal, the tasks, and every move after `moves`,
    which need a known deal and known tasks. With a `horizon` only so many tricks are played.
    With `radio` the seats may signal, up to the verdict. With `any_card` every card of the deck
    has a variable at each choice, so that only a labelled check keeps a seat to its own hand.
    """

    def __init__(
        self,
        table: Table,
        deal: Deal = OPEN_DEAL,
        tasks: Sequence[Task] | None = None,
        roles: Iterable[tuple[str, Seat]] = (),
        moves: Sequence[Move] = (),
        *,
        distress: bool = False,
        radio: bool = False,
        any_card: bool = False,
        horizon: int | None = None,
        backend: Backend = "z3",
    ) -> None:
        self.table, self._deal, self._backend = table, deal, backend
        self._roles, self._moves = tuple(sorted(roles)), tuple(moves)
        self.dealt = dealing.dealt(table, deal)
        self._drawn = (
            dealing.open_tasks(table) if tasks is None else dealing.known_tasks(table, tasks)
        )
        self._checks = [dealing.needs_no_redeal.check(table, self.dealt.hands)]
        if tasks is None:
            cards = [task.card for task in self._drawn]
            self._checks.append(dealing.drawn_from_pile.check(table, cards))
        self._given: dict[tuple[int, Seat], Signal] = {}
        now = self._after_moves(tasks)

        self._choices = choices = Choices(now.state, now.setup, any_card=any_card)
        choices.unroll(now.agenda)
        if Step.PASS in now.agenda:
            choices.pass_cards(now.direction, now.named)
            choices.unroll(now.agenda[1:])
        elif distress and Step.DISTRESS in now.agenda:
            choices.offer_distress()
        self._checks += choices.checks
        self._facts = choices.facts if as_written() else []
        self.direction, self.passes = choices.direction or now.direction, choices.passes
        self.distress = any_of(self.direction.values())

        draws = now.named if Step.EXCHANGE in now.agenda[:1] else ({},) * table.seats
        begun = len(now.tricks) + any(now.plays + draws)
        last = table.tricks if horizon is None else max(horizon, begun)
        steps = tuple(step for step in now.agenda if step in (Step.TRICK, Step.EXCHANGE))
        if as_written() and choices.state is self.dealt and not (begun or radio or any_card):
            self._line = template(replace(table, mission=Mission()), deal, steps, last)
        else:
            self._line = Line(
                table,
                self.dealt,
                choices.state,
                steps,
                last,
                now.plays,
                draws,
                radio=choices.setup if radio else None,
                any_card=any_card,
            )

        self.setup = choices.setup
        self.tricks = [*now.tricks, *self._line.tricks]
        self.states = self._line.states
        self.draws = self._line.draws
        self.outcome = Outcome(self.setup, self.tricks)
        for trick, signals in self._line.rounds.items():
            decided = not_(self.outcome.open_before(trick))
            self._checks += provided(signals.any_given, [still_open.check(decided)])

    @classmethod
    def of(
        cls,
        record: Record,
        *,
        distress: bool = False,
        radio: bool = False,
        any_card: bool = False,
        horizon: int | None = None,
        backend: Backend = "z3",
    ) -> Search:
        """The games that go on from a record, whose moves must be legal."""
        start = record.start
        return cls(
            start.table,
            Deal.of(start),
            start.tasks,
            start.roles,
            record.moves,
            distress=distress,
            radio=radio,
            any_card=any_card,
            horizon=horizon,
            backend=backend,
        )

    @property
    def constraints(self) -> list[Check]:
        """What makes the game legal, each with its clause. Winning or losing is not among them."""
        return [*self._checks, *self._line.checks]

    @property
    def facts(self) -> list[Term]:
        """Consequences of the constraints that the solver is told too, unless a rule is altered."""
        return [*self._facts, *self._line.facts]

    @cached_property
    def solver(self) -> Solver:
        """The solver that holds the constraints and the facts."""
        terms = [*(check.holds for check in self._checks), *self._facts]
        return Solver(terms, backend=self._backend, cnf=self._line.cnf.copy())

    def signal(self, trick: int, seat: Seat) -> Signal:
        """What a seat shows just before a trick: in the moves that are given, or after them."""
        if given := self._given.get((trick, seat)):
            return given
        signals = self._line.rounds.get(trick)
        return signals.signals[seat] if signals else Signal({}, {})

    def require(self, *conditions: Term) -> None:
        """Add conditions to every later question."""
        self.solver.add(*conditions)

    def record(self, model: Model, *, played_on: bool = False) -> Record:
        """The game in a model, up to its verdict or, if `played_on`, to the horizon."""
        last = len(self.tricks) if played_on else _deciding_trick(model, self.outcome)
        chosen = [move for spelling in self._choices.spellings for move in spelling(model)]
        moves = (*self._moves, *chosen, *self._line.moves(model, last))
        return Record(self._start(model, self.table, self._drawn, self._roles), moves)

    def position(self, model: Model, setup: SetUp) -> Record:
        """The deal in a model, played to its end, as a position of another mission's set-up."""
        seats, commander = self.table.seats, chosen_in(model, setup.commander)[0]
        roles = sorted((n, s) for n, seat in setup.roles.items() for s in chosen_in(model, seat))
        bidding = setup.table.mission.bids
        bids = [
            Bid(seat % seats, model.count(setup.bids[(seat + (bidding != "own")) % seats]))
            for seat in (range(commander, commander + seats) if bidding else ())
        ]
        for bid in setup.table.mission.role_bids:
            bidder = bidder_for(setup, bid)
            seat = chosen_in(model, bidder)[0] if bidder else None
            bids.append(Bid(seat, model.count(setup.role_bids[bid.role])))
        moves = self.record(model, played_on=True).moves
        played = (move for move in moves if isinstance(move, Distress | Pass | Play | Draw))
        return Record(self._start(model, setup.table, setup.tasks, tuple(roles)), (*bids, *played))

    def _after_moves(self, tasks: Sequence[Task] | None) -> KnownGame:
        given = {name: the(seat, self.table.seats) for name, seat in self._roles}
        is_endgame = self._deal.leader is not None
        now = KnownGame.before_any_move(self.table, self.dealt, self._drawn, given, is_endgame)
        if self._moves and (self._deal.hands is None or (tasks is None and self._drawn)):
            raise InputError("a search can go on from moves only if the deal and tasks are given")
        for move in self._moves:
            now = now.play_on(move)
            if isinstance(move, Radio):
                self._given[len(now.tricks) + 1, move.seat] = signal_of(move)
        return now

    def _start(
        self,
        model: Model,
        table: Table,
        tasks: Iterable[symbolic.Task],
        roles: tuple[tuple[str, Seat], ...],
    ) -> Start:
        hands = tuple(frozenset(members_in(model, hand)) for hand in self.dealt.hands)
        columns = tuple(
            records.Column(up, down)
            for column in self.dealt.columns
            for up in members_in(model, column.face_up)
            for down in members_in(model, column.face_down)
        )
        drawn = tuple(
            Task(
                card,
                min(chosen_in(model, task.owner), default=None),
                min(members_in(model, task.token), default=None),
            )
            for task in tasks
            for card in members_in(model, task.card)
        )
        return Start(table, hands, drawn, roles, self.dealt.jarvis, columns, self._deal.leader)


def _deciding_trick(model: Model, outcome: Outcome) -> int:
    """The trick that brings the verdict, or the last one if none does."""
    judged = enumerate(outcome.judgements, 1)
    decided = (trick for trick, each in judged if model[each.lost] or model[each.won])
    return next(decided, len(outcome.judgements))
