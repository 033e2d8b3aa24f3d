"""The radio."""

from dataclasses import replace

from crew.constraints import obeyed
from crew.constraints.free import free_setup
from crew.constraints.radio import deserved_marks, sender_checks, signal_checks, token_is_green
from crew.constraints.sets import Cards, has_suit, overlap, same, some_cards, union, within
from crew.constraints.state import Radio, Signal
from crew.constraints.tricks import trick_checks, trick_of
from crew.logic import (
    Term,
    Var,
    all_of,
    and_,
    any_of,
    at_most,
    exactly,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.cards import ROCKET, Card
from crew.model.mission import Mission, RadioRules
from crew.model.moves import MARKS, Mark
from crew.model.table import Table
from proofs.free import free_cards, free_signal, free_state
from proofs.induction import (
    Moment,
    Move,
    any_moment,
    any_seat,
    any_signals,
    bare_setup,
    every_move,
    invariant,
)
from proofs.tables import CHALLENGE, CREWS, FOUR, playing, under_each
from proofs.theorem import Case, Cases, theorem, whichever
from proofs.topics.cards import cards_are_conserved

_DEAD_ZONE = Mission(title="dead zone", radio=RadioRules(dead_zone=True))
_DECKS = (FOUR, CHALLENGE)
"""What one hand may show depends on the deck, and not on the size of the crew."""
_MARKED = under_each("singleton-mark", _DECKS)
_UNMARKED = playing(_DEAD_ZONE, crews=_MARKED)


@theorem("radio.mark", "radio.held", at=_MARKED)
def a_signal_is_true_when_given(table: Table) -> Cases:
    """The shown card is in the player's hand, has one mark, and is what the mark says."""
    hand, signal = _any_hand(table), free_signal(table)
    true = [within(signal.card, hand), exactly(signal.mark.values(), 1), _is_true(signal, hand)]
    given = [obeyed(signal_checks(table, hand, signal))]
    yield Case(given, all_of(true), examples=list(signal.mark.values()))


@theorem("radio.mark", "radio.no-rocket", "radio.held", at=_MARKED + _UNMARKED)
def exactly_the_ends_of_a_colour_can_be_shown(table: Table) -> Cases:
    """A player may show any colour card of theirs that does not lie between two others of its
    colour, and no other card. The same holds in a dead zone."""
    hand = _any_hand(table)

    def at_an_end(card: Card) -> Term:
        says = _meaning(card, hand)
        return all_of([card.suit != ROCKET, hand[card], or_(says["highest"], says["lowest"])])

    yield Case([], all_of(iff(_can_show(table, hand, c), at_an_end(c)) for c in table.deck))


@theorem("radio.no-rocket", "radio.held", at=_MARKED + _UNMARKED)
def every_hand_with_a_colour_card_can_signal(table: Table) -> Cases:
    """A hand has a card to show exactly if it holds something other than rockets."""
    hand = _any_hand(table)
    can_signal = any_of(_can_show(table, hand, card) for card in table.deck)
    yield Case([], iff(can_signal, any_of(hand[card] for card in hand if card.suit != ROCKET)))


@theorem("radio.mark", at=_DECKS)
def the_card_decides_its_mark(table: Table) -> Cases:
    """Under the default ruling no card may be shown with two different marks."""
    hand = _any_hand(table)
    allowed = ([_may_show(table, hand, card, mark) for mark in MARKS] for card in table.deck)
    yield Case([], all_of(at_most(marks, 1) for marks in allowed))


@theorem("radio.dead-zone", at=_UNMARKED)
def a_dead_zone_hides_the_mark(table: Table) -> Cases:
    """In a dead zone no signal carries a mark."""
    signal = free_signal(table)
    given = [obeyed(signal_checks(table, _any_hand(table), signal))]
    yield Case(given, none_of(signal.mark.values()))


@invariant("radio.no-rocket", "radio.held")
def a_rocket_is_never_on_show(now: Moment) -> Term:
    """Each player has shown one colour card if they have used the radio, and nothing otherwise."""

    def shown(radio: Radio) -> Term:
        card = radio.signal.card
        one_if_used = and_(at_most(card.values(), 1), iff(radio.used, any_of(card.values())))
        return and_(one_if_used, not_(has_suit(card, ROCKET)))

    return all_of(map(shown, now.state.radios))


@theorem("radio.once")
def nobody_signals_twice(table: Table) -> Cases:
    """A signal uses up its sender's radio, no move gives it back, and a used radio cannot send."""
    now, _ = any_moment(table)
    used = _used(now)
    cases = {
        kind: Case(move.legal, all_of(map(implies, used, _used(move.after))))
        for kind, move in every_move(now).items()
    }
    for seat, move in enumerate(any_signals(now)):
        cases[f"sender {seat}"] = Case(move.legal, and_(not_(used[seat]), _used(move.after)[seat]))
    yield whichever([], cases)


@theorem("radio.timing", at=under_each("radio-timing", CREWS))
def nobody_signals_inside_a_trick(table: Table) -> Cases:
    """No signal is given once a trick has begun; under the ruling `first-trick`, none after the
    first card of all."""
    now, _ = any_moment(table)
    begun, (seat, one_seat) = Var("trick_begun"), any_seat(table)
    may_send = [same(seat, _may_send(now, played, begun)) for played in range(table.tricks)]
    in_time = table.rulings.radio_timing == "any-trick" or now.tricks[0]
    given = [one_seat, exactly(now.tricks, 1), same(now.tricks, may_send)]
    yield Case(given, and_(not_(begun), in_time))


@theorem("radio.disruption", at=playing(18, 19))
def the_radio_opens_just_before_trick_n(table: Table) -> Cases:
    """Under disruption N, a person with an unused radio may signal before trick N and before every
    later one, but no sooner."""
    now, _ = any_moment(table)
    seat, one_seat = any_seat(table)
    may_send = [same(seat, _may_send(now, played, False)) for played in range(table.tricks)]
    unused = [not_(used) if s != now.state.jarvis else False for s, used in enumerate(_used(now))]
    is_open = any_of(now.tricks[table.mission.radio.from_trick - 1 : table.tricks])
    given = [one_seat, same(seat, unused), exactly(now.tricks, 1)]
    yield Case(given, iff(same(now.tricks, may_send), is_open))


@theorem("radio.silent", at=playing(11))
def only_the_silent_member_loses_the_radio(table: Table) -> Cases:
    """In mission 11 the chosen member can never signal, and everybody else is free to."""
    now, _ = any_moment(table)
    setup = free_setup(table)

    def as_said(played: int, seat: int) -> Term:
        state = replace(now.state, tricks_played=played)
        free = none_of([setup.holder("chosen")[seat], _used(now)[seat], seat == state.jarvis])
        return iff(obeyed(sender_checks(state, setup, seat, False)), free)

    yield Case([], all_of(as_said(t, s) for t in range(table.tricks) for s in range(table.seats)))


@invariant(
    "radio.reminder", "radio.held", assuming=[cards_are_conserved, a_rocket_is_never_on_show]
)
def the_reminder_is_held_exactly_while_the_shown_card_is(now: Moment) -> Term:
    """A player holds the reminder card exactly while they hold the card that they showed, and only
    playing it or an exchange takes that away."""

    def in_step(radio: Radio, hand: Cards) -> Term:
        held = overlap(radio.signal.card, hand)
        accounted_for = or_(now.exchanged, within(radio.signal.card, union([hand, now.played])))
        return and_(iff(radio.reminder, held), accounted_for)

    return all_of(map(in_step, now.state.radios, now.state.hands))


@theorem("radio.dead-zone", at=playing(_DEAD_ZONE, Mission()))
def a_red_token_means_that_the_signal_is_spent(table: Table) -> Cases:
    """A token is red exactly when its shown card has gone or, in a dead zone, has been shown."""
    now, known = any_moment(table, the_reminder_is_held_exactly_while_the_shown_card_is)

    def as_said(radio: Radio, hand: Cards) -> Term:
        spent = or_(table.mission.radio.dead_zone, not_(overlap(radio.signal.card, hand)))
        return iff(not_(token_is_green(table, radio)), and_(radio.used, spent))

    yield Case(known, all_of(map(as_said, now.state.radios, now.state.hands)))


@theorem("radio.stale", "radio.once")
def a_mark_is_never_changed(table: Table) -> Cases:
    """No move changes the card or the mark of a signal that has been given."""
    now, _ = any_moment(table)

    def kept(before: Radio, after: Radio) -> Term:
        old, new = before.signal, after.signal
        marks = (iff(old.mark[mark], new.mark.get(mark, False)) for mark in MARKS)
        unchanged = all_of([within(old.card, new.card), within(new.card, old.card), *marks])
        return implies(before.used, unchanged)

    cases = {
        kind: Case(move.legal, all_of(map(kept, now.state.radios, move.after.state.radios)))
        for kind, move in every_move(now).items()
    }
    yield whichever([], cases)


@invariant("radio.mark", assuming=[a_rocket_is_never_on_show])
def without_an_exchange_a_mark_never_misleads(now: Moment) -> Term:
    """Unless there has been an exchange, a player holds nothing of that colour above a card that
    they marked highest, below one marked lowest, or beside one marked only."""
    signals = (radio.signal for radio in now.state.radios)
    return or_(now.exchanged, all_of(map(_is_true, signals, now.state.hands)))


@theorem("radio.mark")
def a_mark_goes_stale_only_by_becoming_the_only_card(table: Table) -> Cases:
    """Without an exchange `only` never goes stale, and `highest` or `lowest` does so only when the
    rest of the colour has gone, so that the card now deserves `only`."""
    now, known = any_moment(table, without_an_exchange_a_mark_never_misleads)
    stale: list[Term] = []
    as_said: list[Term] = []
    for radio, hand in zip(now.state.radios, now.state.hands, strict=True):
        for card, shown in radio.signal.card.items():
            deserved, lone = deserved_marks(table, hand, card), _meaning(card, hand)["only"]
            for mark, given in radio.signal.mark.items():
                stale.append(all_of([shown, hand[card], given, not_(deserved[mark])]))
                as_said.append(implies(stale[-1], and_(mark != "only", lone)))
    yield Case([*known, not_(now.exchanged), any_of(stale)], all_of(as_said))


@theorem("radio.held")
def signals_never_change_which_cards_are_legal(table: Table) -> Cases:
    """The same tricks are legal after a signal as before it, whatever else has been shown."""
    now, _ = any_moment(table)
    hands, radios = free_cards(table, "holds_later"), free_state(table, name="later_").radios
    trick = trick_of(now.state.leader, free_cards(table, "plays"))
    before = obeyed(trick_checks(now.state, trick))

    def after(signal: Move) -> Case:
        pairs = zip(signal.after.state.hands, hands, strict=True)
        same_hands = [and_(within(one, other), within(other, one)) for one, other in pairs]
        later = replace(signal.after.state, hands=hands, radios=radios)
        then = iff(before, obeyed(trick_checks(later, trick)))
        return Case([*signal.legal, *same_hands], then, examples=[before])

    yield whichever([], {f"seat {s}": after(signal) for s, signal in enumerate(any_signals(now))})


def _any_hand(table: Table) -> Cards:
    return some_cards("holds", among=table.deck)


def _used(now: Moment) -> list[Term]:
    return [radio.used for radio in now.state.radios]


def _may_send(now: Moment, played: int, trick_begun: Term) -> list[Term]:
    state, setup = replace(now.state, tricks_played=played), bare_setup(now)
    return [obeyed(sender_checks(state, setup, s, trick_begun)) for s in range(now.table.seats)]


def _may_show(table: Table, hand: Cards, card: Card, mark: Mark | None) -> Term:
    return obeyed(signal_checks(table, hand, Signal({card: True}, {mark: True} if mark else {})))


def _can_show(table: Table, hand: Cards, card: Card) -> Term:
    return any_of(_may_show(table, hand, card, mark) for mark in (*MARKS, None))


def _meaning(card: Card, hand: Cards) -> dict[Mark, Term]:
    """What each mark tells the crew, said apart from the rules that are being proved."""
    others = [other for other in hand if other.suit == card.suit and other != card]
    return {
        "highest": none_of(hand[other] for other in others if other.rank > card.rank),
        "only": none_of(hand[other] for other in others),
        "lowest": none_of(hand[other] for other in others if other.rank < card.rank),
    }


def _is_true(signal: Signal, hand: Cards) -> Term:
    return all_of(
        implies(and_(shown, signal.mark.get(mark, False)), true)
        for card, shown in signal.card.items()
        for mark, true in _meaning(card, hand).items()
    )
