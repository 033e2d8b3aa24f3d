"""The constraints applied to a known game, one move at a time.

Every answer is the value of the same terms that the search unrolls, with known cards in them.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import permutations, product
from typing import Final, Literal, assert_never

from crew.constraints import assignment, bids, deal, draft, passing, radio, roles, tricks
from crew.constraints.agenda import Agenda, Step, agenda_after, agenda_of, open_steps, step_is_open
from crew.constraints.jarvis import draws_come_first
from crew.constraints.rules import Check, broken_by
from crew.constraints.score import Score
from crew.constraints.sets import Choice, the
from crew.constraints.state import BySeat, SetUp, Signal, State, Task, Trick
from crew.constraints.verdict import first_score, judge, still_open
from crew.logic import Term, known
from crew.model.cards import Card, Seat
from crew.model.errors import IllegalMove, InputError
from crew.model.moves import (
    DIRECTIONS,
    MARKS,
    Answer,
    Appoint,
    Assign,
    Bid,
    Direction,
    Distress,
    Draft,
    Draw,
    HandOver,
    Move,
    Pass,
    Play,
    Radio,
    Shift,
    Swap,
    Take,
)
from crew.model.record import Result, Start
from crew.model.table import Table

_WORDS_OF_THE_LOGBOOK: Final = ("yes", "no", "good", "bad", "first", "middle", "last")


@dataclass(frozen=True, slots=True)
class Verdict:
    """How the attempt stands, after which trick it was decided, and every clause that lost it."""

    result: Result = "open"
    trick: int | None = None
    broken: frozenset[str] = frozenset()


@dataclass(frozen=True, slots=True, eq=False)
class KnownGame:
    """An attempt as the constraints see it. `after` gives a new known game."""

    state: State
    """As it was before the trick, the passes or the draws that are under way."""
    setup: SetUp
    agenda: Agenda
    score: Score
    plays: BySeat
    """The cards of the unfinished trick."""
    named: BySeat
    """The cards named so far in unfinished passes or draws."""
    direction: Mapping[Direction, Term] = field(default_factory=dict)
    answered: frozenset[Seat] = frozenset()
    tricks: tuple[Trick, ...] = ()
    verdict: Verdict = Verdict()

    @classmethod
    def of(cls, start: Start, moves: Iterable[Move] = ()) -> KnownGame:
        """The attempt after these moves, which must be legal."""
        table = start.table
        state = deal.dealt(table, deal.Deal.of(start))
        drawn = deal.known_tasks(table, start.tasks)
        given = {name: the(seat, table.seats) for name, seat in start.roles}
        known_game = cls.before_any_move(table, state, drawn, given, start.leader is not None)
        for move in moves:
            known_game = known_game.after(move)
        return known_game

    @classmethod
    def before_any_move(
        cls,
        table: Table,
        state: State,
        drawn: tuple[Task, ...],
        given: Mapping[str, Choice],
        is_endgame: bool = False,
    ) -> KnownGame:
        """The attempt that starts from a deal, its tasks and the roles that are given."""
        setup = deal.first_setup(table, state, drawn, given)
        agenda = agenda_of(setup, deal.owners_given(drawn))
        agenda = agenda[agenda.index(Step.TRICK) :] if is_endgame else agenda
        nothing: BySeat = ({},) * table.seats
        return cls(state, setup, agenda, first_score(setup), nothing, nothing)

    @property
    def winners(self) -> tuple[Seat, ...]:
        """Who won each finished trick."""
        return tuple(_seat_of(trick.winner) for trick in self.tricks)

    @property
    def turn(self) -> Seat:
        """The seat that plays the next card."""
        return (_seat_of(self.state.leader) + sum(map(bool, self.plays))) % len(self.plays)

    def token(self, seat: Seat) -> Literal["green", "red"]:
        """The colour of a seat's radio token."""
        now = radio.radio_after_losing(self.state.radios[seat], self.plays[seat])
        return "green" if known(radio.token_is_green(self.setup.table, now)) else "red"

    def reminder(self, seat: Seat) -> bool:
        """Whether a seat holds the reminder card."""
        return known(radio.keeps_reminder(self.state.radios[seat], self.plays[seat]))

    def legal_moves(self) -> frozenset[Move]:
        """Every move that breaks no clause. Cards are played without naming the seat."""
        candidates = (move for step in open_steps(self.agenda) for move in self._candidates(step))
        return frozenset(move for move in candidates if _hold(self._checks(move)))

    def broken(self, move: Move) -> frozenset[str]:
        """Every clause that the move would break: none if it is legal."""
        if move.seat is not None and move.seat not in range(len(self.plays)):
            raise InputError(f"{move}: there is no seat {move.seat}")
        return broken_by(self._checks(move))

    def after(self, move: Move) -> KnownGame:
        """The attempt after a move. An illegal one raises `IllegalMove`."""
        if broken := self.broken(move):
            raise IllegalMove(min(broken), f"{move} breaks {', '.join(sorted(broken))}")
        answered = self.answered if isinstance(move, Answer) else frozenset()
        then = replace(self, answered=answered)._apply(move)
        goes_on = isinstance(move, Answer | Radio) or any([*then.plays, *then.named])
        goes_on |= isinstance(move, Draft) and known(draft.goes_on(then.setup))
        rulings = self.setup.table.rulings
        return replace(then, agenda=agenda_after(rulings, self.agenda, move, ends_step=not goes_on))

    def play_on(self, move: Move) -> KnownGame:
        """Like `after`, but play may go on from the verdict, which stands, to the last trick."""
        if self.verdict.result == "open" or not self.agenda:
            return self.after(move)
        return replace(replace(self, verdict=Verdict()).after(move), verdict=self.verdict)

    def _candidates(self, step: Step) -> Iterable[Move]:
        """The moves of a step that can be spelled with this table's seats, cards and tasks."""
        table = self.setup.table
        seats, tasks = range(table.seats), [c for task in self.setup.tasks for c in task.card]
        names = [role.name for role in table.mission.roles]
        match step:
            case Step.SWAP | Step.SHIFT:
                kind = Swap if step is Step.SWAP else Shift
                return (kind(*pair) for pair in permutations(tasks, 2))
            case Step.ASK_ABOUT_ROLES | Step.ASK_ABOUT_TASKS:
                words = {*_WORDS_OF_THE_LOGBOOK, *table.mission.answers}
                return (Answer(*each) for each in product(seats, words))
            case Step.APPOINT:
                return (Appoint(*each) for each in product([None, *seats], names, seats))
            case Step.DRAFT:
                return (Draft(*each) for each in product(seats, [None, *names]))
            case Step.BID:
                return (Bid(*each) for each in product([None, *seats], range(table.tricks + 2)))
            case Step.TAKE:
                return (Take(*each) for each in product(seats, tasks))
            case Step.ASSIGN:
                return (Assign(*each) for each in product(seats, [None, *tasks], seats))
            case Step.HAND_OVER:
                return (HandOver(*each) for each in product(seats, tasks, seats))
            case Step.DISTRESS:
                return map(Distress, DIRECTIONS)
            case Step.PASS:
                return (Pass(*each) for each in product(seats, table.deck))
            case Step.EXCHANGE:
                return (Draw(*each) for each in product(seats, table.deck))
            case Step.TRICK:
                return [*map(Play, table.deck), *self._signals()]
            case _:
                assert_never(step)

    def _signals(self) -> Iterator[Radio]:
        """Candidate signals, without those whose seat or card alone already breaks a clause."""
        for seat, hand in enumerate(self.state.hands):
            if _hold(radio.sender_checks(self.state, self.setup, seat, any(self.plays))):
                for card in self.setup.table.deck:
                    if known(radio.shows_own_card(hand, {card: True})):
                        yield from (Radio(seat, card, mark) for mark in (*MARKS, None))

    def _checks(self, move: Move) -> Iterator[Check]:
        state, setup = self.state, self.setup
        yield still_open.check(self.verdict.result != "open")
        match move:
            case Play(card, seat):
                seat = self.turn if seat is None else seat
                have_played = tuple(map(bool, self.plays))
                led = tricks.led_suit(state.leader, self.plays) if any(have_played) else {}
                yield from tricks.card_checks(state, led, seat, {card: True})
                yield tricks.leader_plays_first.check(state.leader, have_played, seat)
                yield tricks.plays_in_turn.check(have_played, seat)
            case Radio(seat):
                yield from radio.signal_checks(setup.table, state.hands[seat], signal_of(move))
                yield from radio.sender_checks(state, setup, seat, any(self.plays))
            case Swap(first, second):
                yield assignment.swaps_two_tokens.check(setup, *map(self._task, (first, second)))
            case Shift(source, target):
                pair = map(self._task, (source, target))
                yield assignment.shifts_to_bare_task.check(setup, *pair)
            case Answer(seat, word):
                about_tasks = Step.ASK_ABOUT_TASKS in open_steps(self.agenda)
                question = roles.ABOUT_TASKS if about_tasks else roles.about_roles(setup.table)
                answered = tuple(each in self.answered for each in range(len(self.plays)))
                yield from roles.answer_checks(setup, question, answered, self._seat(seat), word)
            case Appoint(seat, role, member):
                yield from roles.appoint_checks(setup, role, self._mover(seat), self._seat(member))
            case Draft(seat):
                yield from draft.draft_checks(setup, self._seat(seat), _taken(move))
            case Bid(seat):
                yield bids.bid_check(setup, self._mover(seat), self._bid(move))
            case Take(seat, card):
                yield assignment.takes_free_task.check(setup, self._seat(seat), self._task(card))
            case Assign(seat, _, owner):
                giver, tasks = self._seat(seat), self._assigned(move)
                yield from assignment.assign_checks(setup, giver, tasks, self._seat(owner))
            case HandOver(seat, card, owner):
                yield assignment.hands_over_own_task.check(
                    setup, self._seat(seat), self._task(card), self._seat(owner)
                )
            case Distress():
                pass
            case Pass(seat, card):
                yield from passing.pass_checks(state, seat, {card: True}, bool(self.named[seat]))
            case Draw(seat, card):
                rulings, has_drawn = setup.table.rulings, bool(self.named[seat])
                yield from passing.draw_checks(rulings, state, seat, {card: True}, has_drawn)
            case _:
                assert_never(move)
        yield step_is_open.check(self.agenda, move)

    def _apply(self, move: Move) -> KnownGame:
        setup = self.setup
        match move:
            case Play(card, seat):
                return self._after_card(self.turn if seat is None else seat, card)
            case Radio(seat):
                return replace(self, state=radio.after_signal(self.state, seat, signal_of(move)))
            case Answer(seat):
                return replace(self, answered=self.answered | {seat})
            case Distress(direction):
                return replace(self, direction={direction: True})
            case Pass() | Draw():
                return self._after_naming(move)
            case Swap(first, second) | Shift(first, second):
                setup = assignment.after_moving_tokens(setup, *map(self._task, (first, second)))
            case Appoint(_, role, member):
                setup = roles.after_appointing(setup, role, self._seat(member))
            case Draft(seat):
                setup = draft.after_drafting(setup, self._seat(seat), _taken(move))
            case Bid(seat):
                setup = bids.after_bidding(setup, self._mover(seat), self._bid(move))
            case Take(seat, card):
                setup = assignment.after_take(setup, self._seat(seat), self._task(card))
            case Assign(_, _, owner):
                setup = assignment.after_giving(setup, self._assigned(move), self._seat(owner))
            case HandOver(_, card, owner):
                setup = assignment.after_giving(setup, self._task(card), self._seat(owner))
            case _:
                assert_never(move)
        return replace(self, setup=setup)

    def _after_card(self, seat: Seat, card: Card) -> KnownGame:
        plays = _with(self.plays, seat, card)
        if not all(plays):
            return replace(self, plays=plays)
        trick = tricks.trick_of(self.state.leader, plays)
        judgement = judge(self.setup, self.score, trick)
        verdict, number = self.verdict, judgement.score.tricks_played
        if known(judgement.lost):
            verdict = Verdict("lost", number, broken_by(judgement.checks))
        elif known(judgement.won):
            verdict = Verdict("won", number)
        table = self.setup.table
        draws_first = number == table.mission.exchange_after and draws_come_first(table.rulings)
        return replace(
            self,
            state=tricks.after_trick(self.state, trick, draws_first),
            score=judgement.score,
            plays=({},) * len(plays),
            tricks=(*self.tricks, trick),
            verdict=verdict,
        )

    def _after_naming(self, move: Pass | Draw) -> KnownGame:
        named, setup = _with(self.named, move.seat, move.card), self.setup
        if not all(named):
            return replace(self, named=named)
        if isinstance(move, Pass):
            state = passing.after_passes(self.state, self.direction, named)
            setup = roles.setup_after_passes(setup, state.hands)
        else:
            state = passing.after_draws(self.state, named, draws_come_first(setup.table.rulings))
        nothing: BySeat = ({},) * len(named)
        return replace(self, state=state, setup=setup, named=nothing)

    def _seat(self, seat: Seat) -> Choice:
        return the(seat, len(self.plays))

    def _mover(self, seat: Seat | None) -> Choice | None:
        return None if seat is None else self._seat(seat)

    def _task(self, card: Card) -> Choice:
        return tuple(card in task.card for task in self.setup.tasks)

    def _assigned(self, move: Assign) -> Choice:
        """A decision says "all" and a distribution names a card; the other spelling is no task."""
        decision = self.setup.table.mission.tasks.assign == "decision"
        if move.card is None or decision:
            return (move.card is None and decision,) * len(self.setup.tasks)
        return self._task(move.card)

    def _bid(self, move: Bid) -> list[Term]:
        too_many = self.setup.table.tricks + 1
        return [True] * (move.tricks if move.tricks in range(too_many) else too_many)


def _hold(checks: Iterable[Check]) -> bool:
    return all(known(check.holds) for check in checks)


def signal_of(move: Radio) -> Signal:
    """A known signal."""
    return Signal({move.card: True}, {move.mark: True} if move.mark else {})


def _taken(move: Draft) -> draft.Roles:
    return {} if move.role is None else {move.role: True}


def _with(by_seat: BySeat, seat: Seat, card: Card) -> BySeat:
    return (*by_seat[:seat], {card: True}, *by_seat[seat + 1 :])


def _seat_of(choice: Choice) -> Seat:
    return choice.index(True)
