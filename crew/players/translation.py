"""A table and its set-up, in the kernel's records."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, assert_never

from crew.engine.state import State
from crew.engine.tallies import cards_in, seats_in, trick_numbers
from crew.model import goals as core
from crew.model.bits import BIT, Bits, bits_of
from crew.model.cards import ROCKET_4, Seat
from crew.model.goals import CREW
from crew.model.record import Start
from crew.model.table import Table
from crew.model.tasks import TOKENS, Task
from crew.players.kernel import goals as fast
from crew.players.kernel.compiling import Records, filled, records
from crew.players.kernel.position import ALL_CARDS, NOBODY, ROCKETS, Position


class SetUp(NamedTuple):
    """What is settled before play, or is supposed to be. A task without an owner is drafted."""

    table: Table
    commander: Seat
    jarvis: Seat | None
    tasks: tuple[Task, ...]
    roles: tuple[tuple[str, Seat], ...]
    bids: tuple[tuple[str | Seat, int], ...]
    """By role or by seat. Any number of tricks meets a bid that is not here."""


def _numbers(members: Iterable[int]) -> int:
    return sum(1 << member for member in set(members))


def opening(set_up: SetUp, drafted: Bits = 0, face_up: Bits = 0) -> Records[Position]:
    """The position before any move, and room for a second. The `drafted` tasks are still free."""
    return _opening(set_up, drafted, face_up).copy()


@lru_cache(maxsize=256)
def _opening(set_up: SetUp, drafted: Bits, face_up: Bits) -> Records[Position]:
    table, radio, positions = set_up.table, set_up.table.mission.radio, records(Position, 2)
    position, seats = positions[0], range(table.seats)
    position.seats, position.tricks, position.number = table.seats, table.tricks, 1
    position.commander = position.leader = set_up.commander
    position.jarvis = NOBODY if set_up.jarvis is None else set_up.jarvis
    position.exchange_after = table.mission.exchange_after or NOBODY
    position.draws_first = table.rulings.jarvis_exchange == "before-uncovering"
    position.radio_opens, position.dead_zone = radio.from_trick, radio.dead_zone
    position.radio_closes = table.radio_closes
    position.strict = table.rulings.same_trick_tasks == "strict"
    position.has_goals = bool(table.goals)
    silent = set_up.jarvis, _bare(set_up).seat_of(radio.silent or "")
    position.voices = _numbers(s for s in seats if s not in silent and radio.silent != CREW)
    for card, owner, token in set_up.tasks:
        if owner is None or BIT[card] & drafted:
            position.free |= BIT[card]
        else:
            position.owned[owner] |= BIT[card]
            position.tasks |= BIT[card]
        if token:
            position.tokens[TOKENS.index(token)] = BIT[card]
    position.unplayed = bits_of(table.deck)
    position.may_hold[:] = ALL_CARDS & ~face_up & ~BIT[ROCKET_4]
    if set_up.jarvis is not None:
        position.holds[set_up.jarvis] = position.may_hold[set_up.jarvis] = face_up
    position.holds[set_up.commander] = BIT[ROCKET_4]
    position.may_hold[set_up.commander] |= BIT[ROCKET_4]
    return positions


def goals_of(set_up: SetUp) -> fast.Goals:
    """The goals before the first trick."""
    if not set_up.table.goals:
        set_up = set_up._replace(tasks=(), roles=(), bids=())
    tests, tallies, claims = _translated(set_up)
    return fast.Goals(tests, tallies.copy(), claims.copy())


@lru_cache(maxsize=256)
def _translated(set_up: SetUp) -> fast.Goals:
    translator = _Translator(_bare(set_up), dict(set_up.bids))
    translator.claim(core.AllOf(set_up.table.claims), lapses=False)
    return fast.Goals(
        filled(fast.Test, translator.tests),
        filled(fast.Tally, translator.tallies),
        filled(fast.Claim, translator.claims),
    )


def _bare(set_up: SetUp) -> State:
    """A state without cards, from which the reference can say what a goal's names mean."""
    table, commander, _, tasks, roles, _ = set_up
    turns = [(commander + place) % table.seats for place in range(len(tasks))]
    tasks = tuple(t._replace(owner=turns.pop()) if t.owner is None else t for t in tasks)
    return State(table, Start(table, ()), commander, commander, (), (), tasks, roles)


class _Translator:
    """The fast player's reading of each primitive of the goals."""

    def __init__(self, state: State, bids: Mapping[str | Seat, int]) -> None:
        self._state, self._bids = state, bids
        self._everyone = _numbers(state.seats)
        self._places: dict[core.Tally, int] = {}
        self.tests: list[dict[str, int]] = []
        self.tallies: list[dict[str, int]] = [{}]
        self.claims: list[dict[str, int]] = []

    def claim(self, claim: core.PlainClaim, lapses: bool) -> None:
        if isinstance(claim, core.UntilTasksDone):
            return self.claim(claim.claim, lapses=True)
        self.claims.append(own := {"kind": fast.ALL_OF})
        match claim:
            case core.AllOf(parts) | core.AnyOf(parts):
                own["kind"] = fast.ALL_OF if isinstance(claim, core.AllOf) else fast.ANY_OF
                for part in parts:
                    self.claim(part, lapses)
            case core.SeatBySeat(among, parts):
                for seat in seats_in(self._state, among):
                    self.claim(parts[seat], lapses)
            case core.AtTheEnd(tally, at_least, at_most):
                self._compare(fast.AT_THE_END, at_least, core.Rival(tally), 0, lapses)
                self._compare(fast.AT_THE_END, core.Rival(tally), at_most, 0, lapses)
            case core.AfterEveryTrick(tally, at_most, spare):
                self._compare(fast.AFTER_EVERY_TRICK, core.Rival(tally), at_most, spare, lapses)
            case _:
                assert_never(claim)
        own["end"] = len(self.claims)
        return None

    def _compare(
        self, kind: int, low: core.Bound, high: core.Bound | None, spare: int, lapses: bool
    ) -> None:
        if low != 0 and (lower := self._bound(low)) and (upper := self._bound(high)):
            slack, end = upper[1] - lower[1] - spare, len(self.claims) + 1
            sides = {"low": lower[0], "high": upper[0], "slack": slack}
            self.claims.append({"kind": kind, "end": end, "lapses": lapses, **sides})

    def _bound(self, bound: core.Bound | None) -> tuple[int, int] | None:
        """A tally's place, and a number that is added to it."""
        match bound:
            case None:
                return None
            case int():
                return 0, bound
            case core.Rival(tally, plus):
                return self._tally(tally), plus
            case core.SizeOf(cards):
                return 0, self._cards(cards).bit_count()
            case core.BidFor(seat):
                return self._bound(self._bids.get(seats_in(self._state, seat)[0]))
            case core.BidOf(member):
                return self._bound(self._bids.get(member.role))
            case _:
                assert_never(bound)

    def _tally(self, tally: core.Tally) -> int:
        if tally in self._places:
            return self._places[tally]
        own = dict.fromkeys(("won_with", "led_with", "ended_with"), ALL_CARDS)
        own |= {"winners": self._everyone, "leaders": self._everyone, "first_test": len(self.tests)}
        own["at"] = _numbers(range(1, self._state.table.tricks + 1))
        for test in tally.tests:
            self._test(test, own)
        match tally:
            case core.Tricks():
                pass
            case core.CardsWon(cards):
                own |= {"cards": self._cards(cards), "counts_cards": True}
            case core.InOrder(cards):
                due = [BIT[card] for card in cards if card in self._state.table.deck]
                own["won_with"] &= sum(due)
                turns = enumerate([*due, 0])
                self.tests += [{"kind": fast.IN_ITS_TURN, "least": n, "cards": c} for n, c in turns]
            case _:
                assert_never(tally)
        self.tallies.append(own | {"end_of_tests": len(self.tests)})
        return self._places.setdefault(tally, len(self.tallies) - 1)

    def _test(self, test: core.Test, tally: dict[str, int]) -> None:
        match test:
            case core.WonBy(seats):
                tally["winners"] &= self._seats(seats)
            case core.LedBy(seats):
                tally["leaders"] &= self._seats(seats)
            case core.WonWith(cards):
                tally["won_with"] &= self._cards(cards)
            case core.LedWith(cards):
                tally["led_with"] &= self._cards(cards)
            case core.EndedWith(cards):
                tally["ended_with"] &= self._cards(cards)
            case core.At(tricks):
                tally["at"] &= _numbers(trick_numbers(self._state, tricks))
            case core.NotAt(tricks):
                tally["at"] &= ~_numbers(trick_numbers(self._state, tricks))
            case core.PlayedBy(seats, cards):
                self._figure(fast.PLAYED_BY, self._seats(seats), self._cards(cards), 1, None)
            case core.Containing(cards, least, most):
                self._figure(fast.CONTAINING, self._everyone, self._cards(cards), least, most)
            case core.AddingUpTo(least, most):
                self._figure(fast.ADDING_UP_TO, self._everyone, ALL_CARDS & ~ROCKETS, least, most)
            case _:
                assert_never(test)

    def _figure(
        self,
        kind: int,
        seats: int,
        cards: Bits,
        least: int | core.CardSet,
        most: int | core.CardSet | None,
    ) -> None:
        test = {"kind": kind, "seats": seats, "cards": cards}
        for name, bound in ("least", least), ("most", fast.UNBOUNDED if most is None else most):
            test |= {name: bound} if isinstance(bound, int) else {f"{name}_of": self._cards(bound)}
        self.tests.append(test)

    def _cards(self, cards: core.CardSet) -> Bits:
        return bits_of(cards_in(self._state, cards))

    def _seats(self, seats: core.Seats) -> int:
        return _numbers(seats_in(self._state, seats))
