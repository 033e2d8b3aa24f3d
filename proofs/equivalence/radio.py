"""The reference: the radio."""

import operator
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import product
from types import SimpleNamespace

from crew.constraints import Check, SetUp, radio
from crew.constraints import state as constraints
from crew.constraints.sets import some, without
from crew.constraints.state import Signal
from crew.engine import radio as reference
from crew.engine.state import Step
from crew.logic import Term, Var, all_of, and_, at_most, exactly, none_of, not_
from crew.model.cards import DECK
from crew.model.goals import COMMANDER, CREW
from crew.model.mission import Mission, RadioRules
from crew.model.moves import MARKS, Radio
from crew.model.rulings import READINGS
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement, in_step
from proofs.equivalence.invariant import any_position, has_real_sizes
from proofs.equivalence.positions import (
    any_of_these,
    cards_of,
    made,
    reading_only,
    reference_state,
    roles_of,
    signals_of,
    so_many,
    the_one,
    the_set,
)
from proofs.evaluator.operations import binary
from proofs.evaluator.values import Unread, collection, if_then, tuple_of
from proofs.fault import miswritten
from proofs.free import free_cards, free_state
from proofs.tables import CREWS, playing, under_each
from proofs.theorem import Cases, theorem

_ZONES = playing(Mission(), Mission(title="dead zone", radio=RadioRules(dead_zone=True)))


@theorem(
    "radio.held",
    "radio.no-rocket",
    "radio.mark",
    "radio.dead-zone",
    at=under_each("singleton-mark", _ZONES),
)
def the_reference_allows_the_same_signals(table: Table) -> Cases:
    """Whenever a seat may use the radio, the reference and the constraints let it show the same
    cards with the same marks, and record the same signal."""
    table = reading_only(table, "radio.dead_zone", "singleton_mark")
    state, (card, one_card) = free_state(table), any_of_these("shows", DECK)
    mark, one_mark = any_of_these("marks", [None, *MARKS])
    signal = Signal(card, {each: mark[each] for each in MARKS})
    shown = the_one(card), the_one(mark)
    allowed = dict.fromkeys([reference._check_moment, reference._check_sender], lambda *_: None)
    hands, signals = tuple_of(map(the_set, state.hands)), [own.signal for own in state.radios]
    given = [one_card, one_mark]
    given += [and_(exactly(c.values(), 1), at_most(m.values(), 1)) for c, m in signals]
    both = Agreement({**in_step(Step.TRICKS), **allowed})
    for sender in range(table.players):
        unused = (*state.radios[:sender], constraints.Radio(), *state.radios[sender + 1 :])
        before = replace(state, radios=unused)
        position = reference_state(
            table, signals_of(before), hands=hands, trick=(), jarvis=state.jarvis
        )
        move, then = made(Radio, sender, *shown), radio.after_signal(before, sender, signal)
        checks = radio.signal_checks(table, before.hands[sender], signal)
        both.move(position, move, checks, signals_of(then))
        both.same("The hands", hands, tuple_of(map(the_set, then.hands)))
    yield both.case(given)


@theorem(
    faulty={
        "no-signal-is-listed-outside-a-dead-zone": miswritten(
            reference.signals, "marks and state", "marks or state", "Marks are left off."
        )
    }
)
def the_reference_lists_every_legal_signal(table: Table) -> Cases:
    """Each card and mark that the reference would accept as a signal is among the moves that
    `legal_moves` tries, in and out of a dead zone and under either ruling."""
    card, one_card = any_of_these("shows", DECK)
    mark, one_mark = any_of_these("marks", [None, *MARKS])
    seat, one_seat = any_of_these("sender", range(table.players))
    ruling, one_ruling = any_of_these("singleton_mark", READINGS["singleton-mark"])
    hands = tuple_of(map(the_set, free_state(table).hands))
    rules = SimpleNamespace(dead_zone=Var("dead_zone"))
    table = reading_only(table, radio=rules, singleton_mark=the_one(ruling))
    position = reference_state(table, hands=hands, trick=())
    both, move = Agreement(), made(Radio, the_one(seat), the_one(card), the_one(mark))
    both.show(position=position, move=move, dead_zone=Var("dead_zone"))
    legal = not_(both.outcome(reference._check_signal, position, move)[1])
    both.is_listed(position, Step.TRICKS, move, legal)
    both.possible(legal)
    yield both.case([one_card, one_mark, one_seat, one_ruling])


@theorem(
    "radio.timing",
    "radio.disruption",
    "radio.once",
    "radio.silent",
    "jarvis.voice",
    at=under_each("radio-timing", CREWS),
    faulty={
        "a-silent-crew-has-its-radio": miswritten(
            reference._check_sender, "silent == CREW", "False", "Only one member can be silent."
        )
    },
)
def the_reference_opens_the_radio_to_the_same_seats(table: Table) -> Cases:
    """At any moment, under any disruption, and whether one member is silent, nobody or the whole
    crew, the reference and the constraints let the same seats use the radio."""
    now, given = any_position(table, radios=True)
    opens, one_opening = any_of_these("opens_before", [*range(1, table.tricks + 3), 10**6])
    seat, one_seat = any_of_these("sender", range(table.seats))
    silent, one_silence = any_of_these("is_silent", [None, COMMANDER, CREW, "silent"])
    state, begun = now.state, Var("trick_begun")
    roles = {"silent": some("silent", size=table.seats)}
    given += [one_opening, one_seat, one_silence]
    given += [exactly(now.commander, 1), exactly(roles["silent"], 1)]

    @cache
    def hindered(from_trick: int, who: str | None) -> SetUp:
        narrow = reading_only(
            table, "radio_timing", radio=RadioRules(from_trick=from_trick, silent=who)
        )
        return SetUp(narrow, now.commander, (), (), roles, (), jarvis=state.jarvis)

    broken: dict[str, list[Term]] = defaultdict(list)
    states = [(replace(state, tricks_played=n), is_then) for n, is_then in enumerate(now.tricks)]
    for (then, a), (from_trick, b), (who, c), (sender, d) in product(
        states, opens.items(), silent.items(), seat.items()
    ):
        there = all_of([a, b, c, d])
        for clause, holds in radio.sender_checks(then, hindered(from_trick, who), sender, begun):
            broken[clause].append(and_(there, not_(holds)))
    checks = [Check(clause, none_of(cases)) for clause, cases in broken.items()]
    setup = hindered(the_one(opens), the_one(silent))
    position = reference_state(
        setup.table,
        signals_of(state) | roles_of(setup),
        trick=collection(tuple, [(begun, Unread())]),
        tricks=so_many(now.tricks, [Unread()] * table.tricks),
        jarvis=state.jarvis,
    )
    move = made(Radio, the_one(seat), DECK[0], None)
    both = Agreement({**in_step(Step.TRICKS), reference._check_signal: lambda *_: None})
    signals = binary(operator.or_, signals_of(state)["signals"], collection(set, [(True, move)]))
    both.show(the_radio_opens_before_trick=the_one(opens), silent=the_one(silent))
    both.prefer(has_real_sizes(now))
    both.move(position, move, checks, {"signals": signals})
    yield both.case(given)


@theorem("radio.reminder", "radio.dead-zone", at=_ZONES)
def the_reference_shows_the_same_radio_tokens(table: Table) -> Cases:
    """Between tricks and during them, the reference and the constraints agree on who holds the
    reminder card, and on the colour of each radio token."""
    now, given = any_position(table, radios=True)
    table, state = reading_only(table, "radio.dead_zone"), now.state
    plays = free_cards(table, "on_the_table")
    during = replace(state, hands=tuple(map(without, state.hands, plays)))
    position = reference_state(table, cards_of(during), signals_of(state), jarvis=state.jarvis)
    both = Agreement()
    both.show(position=position)
    for seat in range(table.players):
        own = radio.radio_after_losing(state.radios[seat], plays[seat])
        holds = both.result(reference.holds_reminder, position, seat)
        both.same(f"Whether seat {seat} holds the reminder", holds, own.reminder)
        colour = if_then(radio.token_is_green(table, own), "green", "red")
        both.same(
            f"Seat {seat}'s token", both.result(reference.token_colour, position, seat), colour
        )
    if state.jarvis is not None:
        both.same(
            "JARVIS's token", both.result(reference.token_colour, position, state.jarvis), None
        )
    yield both.case(given)
