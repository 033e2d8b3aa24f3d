"""Any moment between two tricks, the four moves that touch cards or radios, and invariants.

An invariant holds after every deal and is kept by every move, so it holds throughout every attempt
at every mission. A theorem can assume nothing else about a moment: see `any_moment`.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from crew.constraints import State, Trick, obeyed
from crew.constraints.deal import OPEN_DEAL, commander_of, deal_checks, dealt
from crew.constraints.passing import (
    after_draws,
    after_passes,
    after_turning_up,
    draw_checks,
    pass_checks,
)
from crew.constraints.radio import after_signal, sender_checks, signal_checks
from crew.constraints.sets import (
    Cards,
    Choice,
    Number,
    left_of,
    selected,
    some,
    some_cards,
    the,
    union,
)
from crew.constraints.state import BySeat, SetUp
from crew.constraints.tricks import after_trick, trick_checks, trick_of
from crew.logic import Term, Var, any_of, exactly, none_of, not_, or_
from crew.logic.terms import And
from crew.model.mission import Mission, RadioRules
from crew.model.moves import DIRECTIONS, Direction
from crew.model.table import Table
from proofs.counting import TOP, hands_add_up, in_steps, proofs_of_lemmas, size_of, sizes_follow
from proofs.free import free_cards, free_signal, free_state
from proofs.tables import CREWS, playing, under_each
from proofs.theorem import Case, Cases, Theorem, whichever


@dataclass(frozen=True)
class Moment:
    """The constraints' state, and what a bystander remembers of how it came about."""

    table: Table
    state: State
    played: Cards
    sizes: tuple[Number, ...]
    """The size of each hand, in steps. Where variables stand for it, a proof holds for any size."""
    tricks: Choice
    """How many tricks have been played: none, one, and so on."""
    commander: Choice
    dealt_more: Choice
    """Who was dealt one card more than there are tricks."""
    has_won: Choice
    exchanged: Term
    draws_first: bool = False
    """By a ruling, JARVIS has put off turning up a card until an exchange is over."""


class Move(NamedTuple):
    """What makes a move legal, the moment after it, and the card that each seat gives and gets."""

    legal: list[Term]
    after: Moment
    gives: BySeat
    gets: BySeat


def any_seat(table: Table) -> tuple[Choice, Term]:
    """Some seat, and the premise that it is just one."""
    seat = some("seat", size=table.seats)
    return seat, exactly(seat, 1)


def any_deal(table: Table) -> tuple[Moment, list[Term]]:
    """The moment after any deal, and the premises that it is a deal."""
    state = dealt(table, OPEN_DEAL)
    sizes = tuple(map(size_of, state.hands))
    more = tuple(size[table.tricks] for size in sizes)
    tricks, nobody = the(0, table.tricks + 1), the(None, table.seats)
    start = Moment(table, state, {}, sizes, tricks, commander_of(state.hands), more, nobody, False)
    return start, [check.holds for check in deal_checks(table, state)]


def any_moment(
    table: Table, *invariants: Invariant, draws_first: bool = False
) -> tuple[Moment, list[Term]]:
    """A moment made of variables, and the premises that these invariants hold in it."""
    state = free_state(table)
    now = Moment(
        table,
        state,
        played=some_cards("played", among=table.deck),
        sizes=_sizes(state, "holds_more_than"),
        tricks=some("tricks_played", size=table.tricks + 1),
        commander=some("commander", size=table.seats),
        dealt_more=some("dealt_more", size=table.seats),
        has_won=some("has_won", size=table.seats),
        exchanged=Var("exchanged"),
        draws_first=draws_first,
    )
    return now, [each.function(now) for each in invariants]


def any_trick(now: Moment, name: str = "plays", draws_first: bool = False) -> tuple[Trick, Move]:
    """Any legal trick, unless the last one has been played."""
    trick = trick_of(now.state.leader, free_cards(now.table, name))
    after = replace(
        _moved_to(now, after_trick(now.state, trick, draws_first)),
        draws_first=draws_first,
        played=union([now.played, trick.cards]),
        tricks=left_of(now.tricks),
        has_won=tuple(map(or_, now.has_won, trick.winner)),
    )
    legal = [check.holds for check in trick_checks(now.state, trick)]
    return trick, Move([not_(now.tricks[-1]), *legal], after, trick.plays, _nothing(now))


def any_passes(now: Moment, way: Direction) -> Move:
    """Any distress pass in one direction. It comes before any signal."""
    state, passes = now.state, free_cards(now.table, "passes")
    legal = [obeyed(pass_checks(state, seat, card)) for seat, card in enumerate(passes)]
    legal.append(none_of(radio.used for radio in state.radios))
    after = _moved_to(now, after_passes(state, {way: True}, passes))
    return Move(legal, after, passes, _sent(passes, way))


def any_draws(now: Moment, tables: Sequence[Table] = ()) -> Move:
    """Any exchange that is legal at one of the tables, or under any ruling. There is only one.

    If the draws come first, the moment after them is still before the uncovering.
    """
    tables = tables or under_each("exchange-radio-card", [now.table])
    state, draws = now.state, free_cards(now.table, "draws")
    legal = [
        any_of(obeyed(draw_checks(table.rulings, state, seat, card)) for table in tables)
        for seat, card in enumerate(draws)
    ]
    after = replace(_moved_to(now, after_draws(state, draws)), exchanged=True)
    return Move([not_(now.exchanged), *legal], after, _sent(draws, "right"), draws)


def any_signals(now: Moment) -> list[Move]:
    """For each person, any signal: in a dead zone or not, under either ruling on a lone card."""
    table, state, setup = now.table, now.state, bare_setup(now)
    (sender, one_sender), signal = any_seat(table), free_signal(table, "new_")
    hand = selected(sender, state.hands)
    zones = playing(Mission(), Mission(radio=RadioRules(dead_zone=True)), crews=[table])
    readings = under_each("singleton-mark", zones)
    truthful = any_of(obeyed(signal_checks(each, hand, signal)) for each in readings)
    return [
        Move(
            [one_sender, sender[seat], truthful, obeyed(sender_checks(state, setup, seat, False))],
            _moved_to(now, after_signal(state, seat, signal)),
            _nothing(now),
            _nothing(now),
        )
        for seat in range(table.players)
    ]


def bare_setup(now: Moment) -> SetUp:
    """No tasks, roles or bids, and so nothing that hinders the radio."""
    return SetUp(now.table, now.commander, now.commander, (), {}, (), jarvis=now.state.jarvis)


def every_move(now: Moment) -> dict[str, Move]:
    """Each kind of move that changes the state. The others change only the set-up."""
    return {
        "trick": any_trick(now)[-1],
        **{f"pass {way}": any_passes(now, way) for way in DIRECTIONS},
        **{f"signal {seat}": move for seat, move in enumerate(any_signals(now))},
        "exchange": any_draws(now),
    }


@dataclass(frozen=True)
class Invariant(Theorem):
    """Something true of every moment. Its function takes a `Moment` and gives a term."""

    assuming: tuple[Invariant, ...]

    def cases(self, table: Table) -> Cases:
        start, legal = any_deal(table)
        at_start = self.function(start)
        if at_start is not True:  # Unused radios are known, so need no solver.
            yield Case([*legal, *self._at_start(start)], at_start, "start")
        now, known = any_moment(table, self, *self.assuming)
        kept = {
            kind: Case([*move.legal, *self._in_step(now, move)], self.function(move.after))
            for kind, move in every_move(now).items()
        }
        yield from self._grouped(known, kept)

    def _grouped(self, known: list[Term], kept: dict[str, Case]) -> Cases:
        yield whichever(known, kept, "kept")

    def _at_start(self, start: Moment) -> list[Term]:
        return []

    def _in_step(self, before: Moment, move: Move) -> list[Term]:
        return []


class LargeInvariant(Invariant):
    """An invariant that is too much for a solver at once. The exchange keeps it part by part."""

    def _grouped(self, known: list[Term], kept: dict[str, Case]) -> Cases:
        legal, whole, *_ = kept.pop("exchange")
        yield from _in_parts([*known, *legal], whole, "an exchange")
        passes = {kind: kept.pop(kind) for kind in list(kept) if kind.startswith("pass")}
        yield whichever(known, passes, "kept by a pass")
        yield whichever(known, kept, "kept by other moves")


class ColumnInvariant(LargeInvariant):
    """An invariant about JARVIS's columns, which alone differ if the draws come before the
    uncovering. It has three more steps: the trick before such draws, they, and the uncovering."""

    def cases(self, table: Table) -> Cases:
        yield from super().cases(table)
        now, known = any_moment(table, self, *self.assuming)
        _, trick = any_trick(now, draws_first=True)
        yield Case([*known, *trick.legal], self.function(trick.after), "kept until the draws")
        now, known = any_moment(table, self, *self.assuming, draws_first=True)
        draws = any_draws(now)
        yield from _in_parts([*known, *draws.legal], self.function(draws.after), "draws first")
        turned_up = replace(now, state=after_turning_up(now.state), draws_first=False)
        yield Case(known, self.function(turned_up), "kept by the uncovering")


class SizeInvariant(Invariant):
    """An invariant about the sizes of hands, whose proof has the help of `counting`."""

    def lemmas(self) -> Cases:
        return proofs_of_lemmas()

    def _at_start(self, start: Moment) -> list[Term]:
        hands, sizes = start.state.hands, start.sizes
        sums = [hands_add_up(hands, sizes)] if len(hands) == 3 else []
        return [*map(in_steps, sizes), *sums]

    def _in_step(self, before: Moment, move: Move) -> list[Term]:
        if move.after.sizes is before.sizes:
            return []
        hands = zip(before.state.hands, move.after.state.hands, strict=True)
        sizes = zip(before.sizes, move.after.sizes, strict=True)
        return list(map(sizes_follow, hands, sizes, move.gives, move.gets))


def invariant(
    *rules: str,
    assuming: Iterable[Invariant] = (),
    at: Iterable[Table] = CREWS,
    kind: type[Invariant] = Invariant,
) -> Callable[[Callable[[Moment], Term]], Invariant]:
    """Mark a function that says what is true of every moment. Its steps may assume others."""
    return lambda function: kind(function, rules, tuple(at), tuple(assuming))


def _in_parts(given: list[Term], whole: Term, move: str) -> Cases:
    for number, part in enumerate(whole.terms if isinstance(whole, And) else [whole], 1):
        yield Case(given, part, f"part {number} kept by {move}")


def _nothing(now: Moment) -> BySeat:
    return ({},) * now.table.seats


def _sent(cards: BySeat, way: Direction) -> BySeat:
    """Where the cards are once each has gone one seat in this direction."""
    return (cards[-1], *cards[:-1]) if way == "left" else (*cards[1:], cards[0])


def _sizes(state: State, name: str) -> tuple[Number, ...]:
    """Whether a hand has one card, or two, is worked out. Variables stand for the higher steps."""
    return tuple(
        [*size_of(hand)[:2], *some(name, seat, size=TOP)[2:]]
        for seat, hand in enumerate(state.hands)
    )


def _moved_to(now: Moment, state: State) -> Moment:
    sizes = now.sizes if state.hands is now.state.hands else _sizes(state, "then_holds_more_than")
    return replace(now, state=state, sizes=sizes)
