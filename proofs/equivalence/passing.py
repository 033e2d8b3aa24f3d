"""The reference: the distress signal and the exchange."""

from collections.abc import Callable
from functools import partial
from itertools import product
from typing import Final, NamedTuple

from crew.constraints import Check, State, obeyed, passing
from crew.constraints.sets import Cards, Choice, one_card, some, some_cards, within
from crew.constraints.state import BySeat
from crew.engine import jarvis, roles
from crew.engine import passing as reference
from crew.engine.state import Step
from crew.logic import Term, all_of, and_, implies, none_of, not_, or_
from crew.model.cards import DECK, Seat
from crew.model.moves import DIRECTIONS, Draw, Pass
from crew.model.rulings import READINGS
from crew.model.table import Table
from proofs.equivalence.agreement import Agreement, in_step
from proofs.equivalence.invariant import any_position, has_real_sizes
from proofs.equivalence.positions import (
    Parts,
    any_of_these,
    cards_of,
    changed,
    made,
    reading_only,
    reference_state,
    signals_of,
    the_one,
    the_set,
)
from proofs.evaluator.operations import first
from proofs.evaluator.values import Raised, Value, collection, fields_of
from proofs.free import free_cards
from proofs.induction import Moment
from proofs.tables import CREWS, WITH_JARVIS, under_each
from proofs.theorem import Cases, theorem
from proofs.topics.jarvis import bare_columns

_Checks = Callable[[Seat, Cards, Term], list[Check]]
_UNCOVERED: Final = "after the uncovering"
"""Marks a state that has been through `uncover`, which has a theorem of its own."""


class _Naming(NamedTuple):
    """How a round of passes, or of draws, goes on the side of the constraints."""

    kind: type[Pass | Draw]
    checks: _Checks
    after: Callable[[BySeat], State]
    picture: Callable[[State], Parts]


def _round(
    table: Table, moment: Moment, given: list[Term], naming: _Naming, **parts: Value
) -> Cases:
    """Some seats have named a card, legally, and one more names one. It may be the last."""
    now = moment.state
    named, (card, just_one) = free_cards(table, "has_named"), any_of_these("names", DECK)
    step, field = (Step.PASS, "passes") if naming.kind is Pass else (Step.EXCHANGE, "draws")

    def are_legal(cards: BySeat, have: Choice) -> Term:
        legal = (obeyed(naming.checks(seat, own, False)) for seat, own in enumerate(cards))
        return all_of(map(implies, have, legal))

    def moves(cards: BySeat, have: Choice) -> Value:
        each = (made(naming.kind, seat, the_one(own)) for seat, own in enumerate(cards))
        return collection(frozenset, zip(have, each, strict=True))

    for seat, is_last in product(range(table.seats), (False, True)):
        have = some("has_named", size=table.seats)
        have = tuple(s != seat for s in range(table.seats)) if is_last else have
        cards = (*named[:seat], {each: card[each] for each in table.deck}, *named[seat + 1 :])
        have_then = (*have[:seat], True, *have[seat + 1 :])
        before = {**naming.picture(now), **parts, "step": step, field: moves(named, have)}
        after = {field: moves(cards, have_then)}
        if is_last:
            after |= {**naming.picture(naming.after(cards)), "step": Step.TRICKS}
            after |= {"gone": _UNCOVERED} if naming.kind is Draw else {}
        too_soon = {reference._all_at_once: lambda *_: Raised(RuntimeError("cards move too soon"))}
        unmoved = {
            roles.follow_cards: lambda state: state,
            jarvis.uncover: lambda state: changed(state, gone=_UNCOVERED),
        }
        both = Agreement({**in_step(step), **(unmoved if is_last else too_soon)})
        both.prefer(has_real_sizes(moment), moment.tricks[0] if step is Step.PASS else True)
        position, move = (
            reference_state(table, before, jarvis=now.jarvis),
            made(naming.kind, seat, the_one(card)),
        )
        legal = both.move(position, move, naming.checks(seat, card, have[seat]), after)
        both.holds("every card that is named is legal", are_legal(cards, have_then), legal)
        both.is_listed(position, step, move, legal)
        waiting = [(not_(has), each) for each, has in enumerate(have)]
        both.has_the_turn(position, first(waiting, None), not_(all_of(have)))
        goes_on = is_last or or_(not_(all_of(have_then)), and_(have[seat], not_(all_of(have))))
        name = " ".join([*parts.values(), f"seat {seat}", "last" * is_last]).strip()
        yield both.case([*given, just_one, are_legal(named, have), goes_on], name)


@theorem("distress.pass", "distress.no-rocket", "jarvis.face-up")
def the_reference_passes_the_same_cards(table: Table) -> Cases:
    """After a distress signal in either direction, the reference and the constraints let each seat
    pass the same cards, and have the same hands once all have passed.

    Where the roles go is in `the_reference_moves_the_same_roles_after_a_distress`.
    """
    now, given = any_position(table)
    ruling, one_ruling = any_of_these("collector_fixed", READINGS["collector-fixed"])
    table, given = reading_only(table, collector_fixed=the_one(ruling)), [*given, one_ruling]
    checks = partial(passing.pass_checks, now.state)
    for way in DIRECTIONS:
        after = partial(passing.after_passes, now.state, {way: True})
        yield from _round(table, now, given, _Naming(Pass, checks, after, cards_of), distress=way)


@theorem(
    "exchange.draw",
    "exchange.shown",
    "jarvis.exchange",
    at=under_each("exchange-radio-card", CREWS),
)
def the_reference_exchanges_the_same_cards(table: Table) -> Cases:
    """In an exchange, the reference and the constraints let each seat draw the same cards, and have
    the same hands once all have drawn.

    It holds whether or not JARVIS has turned up its card, and the reference then goes on to do so.
    """
    now, given, on_top = _around_the_draws(table, radios=True)
    table = reading_only(table, "exchange_radio_card")
    checks = partial(passing.draw_checks, table.rulings, now.state)
    after = partial(passing.after_draws, now.state)
    naming = _Naming(
        Draw, checks, after, lambda state: cards_of(state, (), on_top) | signals_of(state)
    )
    yield from _round(table, now, given, naming)


@theorem("jarvis.uncover", at=WITH_JARVIS)
def the_reference_turns_up_the_same_card_after_the_draws(table: Table) -> Cases:
    """Once all have drawn, the reference and the constraints turn up the same card of JARVIS's if
    that had to wait, and otherwise none."""
    now, given, on_top = _around_the_draws(table)
    ruling, one_ruling = any_of_these("jarvis_exchange", READINGS["jarvis-exchange"])
    table, before = (
        reading_only(table, jarvis_exchange=the_one(ruling)),
        cards_of(now.state, (), on_top),
    )
    position = reference_state(
        table, before, step=Step.TRICKS, gone=the_set(now.played), jarvis=now.state.jarvis
    )
    both, bare = Agreement(), bare_columns(now.state)
    both.show(position=position)
    after = both.result(jarvis.uncover, position)
    both.same_state(after, {**fields_of(position), **cards_of(passing.after_turning_up(now.state))})
    both.same_state(after, before, when=none_of(bare))
    both.possible(bare[-1], none_of(bare))
    yield both.case([*given, one_ruling])


def _around_the_draws(table: Table, radios: bool = False) -> tuple[Moment, list[Term], Cards]:
    """Any moment at which JARVIS may have a card to turn up, and the card that it played."""
    now, given = any_position(table, radios, draws_first=True)
    if now.state.jarvis is None:
        return now, given, {}
    on_top = some_cards("jarvis_played", among=table.deck)
    return now, [*given, one_card(on_top), within(on_top, now.played)], on_top
