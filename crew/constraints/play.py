"""The tricks and the exchange of an agenda, unrolled with a variable for each possible card."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from itertools import zip_longest

from crew.constraints.agenda import Agenda, Step
from crew.constraints.deal import Deal, dealt, layout_checks
from crew.constraints.jarvis import draws_come_first
from crew.constraints.passing import after_draws, draw_checks, drawn_from
from crew.constraints.rules import Check, as_written
from crew.constraints.sets import Cards, chosen_in, members_in, some_cards
from crew.constraints.signals import SignalRound
from crew.constraints.state import BySeat, SetUp, State, Trick
from crew.constraints.tricks import after_trick, trick_checks, trick_of
from crew.logic import Cnf, Model, Term, any_of, at_least, exactly, iff
from crew.model.cards import Card, Seat
from crew.model.moves import Draw, Move, Play
from crew.model.table import Table


def choosable(table: Table, hand: Cards, any_card: bool) -> Iterable[Card]:
    """The cards that get a variable when one is chosen from a hand.

    The rules as written allow none that the hand cannot hold; altered rules may allow any.
    With `any_card` it is left to the checks to say so, and without them any card can be chosen.
    """
    return hand if as_written() and not any_card else table.deck


class Line:
    """A deal, and a line of play from a later state up to the trick numbered `horizon`.

    `plays` and `draws` hold the cards already named in an unfinished trick or exchange.
    Radio signals are given in it only if `radio` is the set-up that they must obey.
    """

    def __init__(
        self,
        table: Table,
        deal: State,
        state: State,
        agenda: Agenda,
        horizon: int,
        plays: BySeat,
        draws: BySeat,
        *,
        radio: SetUp | None = None,
        any_card: bool = False,
    ) -> None:
        self.tricks: list[Trick] = []
        self.states: list[State] = []
        """The state before each trick, and the one after the last."""
        self.draws: BySeat = ()
        self.rounds: dict[int, SignalRound] = {}
        """The signals just before each trick, by its number."""
        self.checks: list[Check] = layout_checks(table, deal)
        self.facts: list[Term] = []
        """What the checks imply, and a solver would be slow to see."""
        self._table, self._first, self._any_card = table, state, any_card
        self._played, self._drawn = plays, draws
        self._exchange_before: int | None = None
        for step, following in zip_longest(agenda, agenda[1:]):
            if step is Step.EXCHANGE and state.tricks_played < horizon:
                state = self._exchange(state)
            elif step is Step.TRICK and state.tricks_played < horizon:
                draws_first = following is Step.EXCHANGE and draws_come_first(table.rulings)
                state = self._trick(self._signals(state, radio) if radio else state, draws_first)
        self.states.append(state)
        if as_written():
            self._state_facts(deal, state)

    @cached_property
    def cnf(self) -> Cnf:
        """The checks and the facts as clauses, for solvers to start from."""
        cnf = Cnf()
        for term in [*(check.holds for check in self.checks), *self.facts]:
            cnf.add(term)
        return cnf

    def moves(self, model: Model, last_trick: int) -> list[Move]:
        """The draws, signals and cards that were still open, up to the end of a trick."""
        moves: list[Move] = []
        seats = self._table.seats
        for index, trick in enumerate(
            self.tricks[: max(last_trick - self._first.tricks_played, 0)]
        ):
            if index == self._exchange_before:
                waiting = (seat for seat in range(seats) if not self._drawn[seat])
                moves += [
                    Draw(s, card) for s in waiting for card in members_in(model, self.draws[s])
                ]
            if signals := self.rounds.get(self._first.tricks_played + index + 1):
                moves += signals.moves(model)
            leader = min(chosen_in(model, trick.leader), default=0)
            for seat in ((leader + turn) % seats for turn in range(seats)):
                if index or not self._played[seat]:
                    moves += map(Play, members_in(model, trick.plays[seat]))
        return moves

    def _signals(self, state: State, setup: SetUp) -> State:
        signals = SignalRound(state, setup, trick_begun=any(self._played) and not self.tricks)
        self.checks += signals.checks
        self.rounds[state.tricks_played + 1] = signals
        return signals.after

    def _trick(self, state: State, draws_first: bool) -> State:
        def card_of(seat: Seat, hand: Cards) -> Cards:
            if self._played[seat] and not self.tricks:
                return self._played[seat]
            among = choosable(self._table, hand, self._any_card)
            return some_cards("plays", state.tricks_played + 1, seat, among=among)

        trick = trick_of(state.leader, tuple(card_of(*each) for each in enumerate(state.hands)))
        self.checks += trick_checks(state, trick)
        self.states.append(state)
        self.tricks.append(trick)
        return after_trick(state, trick, draws_first)

    def _exchange(self, state: State) -> State:
        table, draws = self._table, list(self._drawn)
        for seat in range(table.seats):
            if not draws[seat]:
                among = choosable(table, state.hands[drawn_from(seat, table.seats)], self._any_card)
                draws[seat] = some_cards("draws", seat, among=among)
                self.checks += draw_checks(table.rulings, state, seat, draws[seat])
        self.draws, self._exchange_before = tuple(draws), len(self.tricks)
        return after_draws(state, self.draws, draws_come_first(table.rulings))

    def _state_facts(self, deal: State, end: State) -> None:
        """A trick has one winner and one led suit, and only a larger hand has a card left over."""
        table = self._table
        for trick in self.tricks:
            self.facts += [exactly(trick.winner, 1), exactly(trick.led.values(), 1)]
        if end.tricks_played < table.tricks:
            return
        left = [held for hand in end.hands for held in hand.values()]
        leftovers = len(table.deck) % table.seats
        self.facts.append(exactly(left, leftovers))
        for seat, (before, after) in enumerate(zip(deal.hands, end.hands, strict=True)):
            has_one_more = at_least(before.values(), table.tricks + 1)
            if deal.jarvis is not None:
                has_one_more = seat == deal.jarvis and leftovers > 0
            self.facts.append(iff(any_of(after.values()), has_one_more))


@lru_cache(maxsize=32)
def template(table: Table, deal: Deal, agenda: Agenda, horizon: int) -> Line:
    """The line from a fresh deal under the rules as written, which every mission can share."""
    state = dealt(table, deal)
    nothing: BySeat = ({},) * table.seats
    return Line(table, state, state, agenda, horizon, nothing, nothing)
