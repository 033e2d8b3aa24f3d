"""The radio."""

from collections.abc import Sequence
from dataclasses import replace

from crew.constraints import obeyed
from crew.constraints.radio import deserved_marks, sender_checks, signal_checks, token_is_green
from crew.constraints.sets import (
    Cards,
    has_suit,
    overlap,
    same,
    selected,
    some_cards,
    union,
    within,
    without,
)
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
    if_else,
    iff,
    implies,
    none_of,
    not_,
    or_,
)
from crew.model.cards import COLOURS, ROCKET, Card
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
    any_trick,
    bare_setup,
    every_move,
    invariant,
)
from proofs.setting_up import any_set_up
from proofs.tables import CHALLENGE, CREWS, FOUR, playing, under_each
from proofs.theorem import Case, Cases, theorem, whichever
from proofs.topics.cards import cards_are_conserved, hands_shrink_together

_DEAD_ZONE = Mission(title="dead zone", radio=RadioRules(dead_zone=True))
_DECKS = (FOUR, CHALLENGE)
"""What one hand may show depends on the deck, and not on the size of the crew."""
_MARKED = under_each("singleton-mark", _DECKS)
_UNMARKED = playing(_DEAD_ZONE, crews=_MARKED)


@theorem("radio.mark", "radio.held", at=_MARKED)
def a_signal_is_true_when_given(table: Table) -> Cases:
    """The shown card is in the player's hand, has one mark, and is what the mark says. Under the
    default ruling `highest` and `lowest` also promise a second card of the colour, so no 1 is
    marked highest and no 9 lowest."""
    hand, signal = _any_hand(table), free_signal(table)
    true = [within(signal.card, hand), exactly(signal.mark.values(), 1), _is_true(signal, hand)]
    if table.rulings.singleton_mark == "only":
        true.append(or_(signal.mark["only"], _same_colour(signal.card, without(hand, signal.card))))
        for mark, rank in (signal.mark["highest"], 1), (signal.mark["lowest"], 9):
            true += [not_(and_(mark, it)) for card, it in signal.card.items() if card.rank == rank]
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


@theorem("radio.dead-zone", "radio.mark", at=_UNMARKED)
def a_dead_zone_hides_the_mark(table: Table) -> Cases:
    """A signal in a dead zone tells the crew that its card is at an end of its colour, and nothing
    about which. The hands that could have given the very same signal are exactly those that hold
    the card as their highest, their only or their lowest.

    This compares two hands: the sender's, and any other that the crew might imagine.
    """
    sender, other = _any_hand(table), some_cards("might_hold", among=table.deck)
    signal = free_signal(table)

    def holds_as(mark: Mark, hand: Cards) -> Term:
        return and_(within(signal.card, hand), _is_true(Signal(signal.card, {mark: True}), hand))

    fits = obeyed(signal_checks(table, other, signal))
    then = iff(fits, any_of(holds_as(mark, other) for mark in MARKS))
    opposite = [fits, not_(holds_as("lowest", sender)), not_(holds_as("highest", other))]
    ruled_out = and_(within(signal.card, other), not_(fits))
    given = [obeyed(signal_checks(table, sender, signal))]
    yield Case(given, then, examples=[all_of(opposite), ruled_out])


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
def a_signal_waits_for_the_end_of_the_trick(table: Table) -> Cases:
    """A player who could show a card before a trick cannot do so during it. If they keep the card
    they can show it afterwards, whatever was played; under the ruling `first-trick`, never again.

    This is about every trick but the last. The mark may have to be another by then.
    """
    now, _ = any_moment(table)
    trick, move = any_trick(now)
    card, (seat, one_seat) = some_cards("shown", among=table.deck), any_seat(table)

    def may_show(moment: Moment, ended: int, begun: Term) -> Term:
        hand, counted = selected(seat, moment.state.hands), range(ended, table.tricks + ended)
        may_send = [same(seat, _may_send(moment, played, begun)) for played in counted]
        marked = (obeyed(signal_checks(table, hand, Signal(card, {m: True}))) for m in MARKS)
        return and_(same(now.tricks, may_send), any_of(marked))

    kept = not_(overlap(card, selected(seat, trick.plays)))
    again = and_(table.rulings.radio_timing == "any-trick", kept)
    given = [one_seat, exactly(now.tricks, 1), not_(now.tricks[-2]), may_show(now, 0, False)]
    begun = Var("trick_begun")
    waits = iff(may_show(now, 0, begun), not_(begun))
    then = and_(waits, iff(may_show(move.after, 1, False), again))
    yield Case([*given, *move.legal], then, examples=[kept, not_(kept)])


@theorem("radio.disruption", at=playing(18, 19))
def the_radio_opens_just_before_trick_n(table: Table) -> Cases:
    """Under disruption N a person can tell from their own hand when the radio opens: if it is
    unused, they may signal exactly when they hold at least N - 1 cards fewer than they were
    dealt."""
    now, known = any_moment(table, hands_shrink_together)
    seat, one_seat = any_seat(table)
    may_send = [same(seat, _may_send(now, played, False)) for played in range(table.tricks)]
    unused = [not_(used) if s != now.state.jarvis else False for s, used in enumerate(_used(now))]
    most = table.tricks - (table.mission.radio.from_trick - 1)
    few_enough = [
        not_(if_else(dealt_more, size[most + 1], size[most]))
        for size, dealt_more in zip(now.sizes, now.dealt_more, strict=True)
    ]
    is_open = same(seat, few_enough)
    given = [*known, one_seat, same(seat, unused), not_(now.tricks[-1])]
    yield Case(given, iff(same(now.tricks, may_send), is_open), examples=[is_open, not_(is_open)])


@theorem("radio.silent", "role.pick", at=playing(11))
def only_the_silent_member_loses_the_radio(table: Table) -> Cases:
    """However mission 11 is set up, it costs the crew exactly one radio. The member who is picked
    can never signal, and every other person is free to, before any trick."""
    choices, legal = any_set_up(table)
    setup, people = choices.setup, range(table.players)
    used = [choices.state.radios[seat].used for seat in people]
    free = [none_of(barred) for barred in zip(used, setup.holder("chosen"), strict=False)]

    def as_said(played: int) -> Term:
        state = replace(choices.state, tricks_played=played)
        may_send = [obeyed(sender_checks(state, setup, seat, False)) for seat in people]
        costs_one = implies(none_of(used), exactly(may_send, table.players - 1))
        return all_of([costs_one, *map(iff, may_send, free)])

    yield Case(legal, all_of(map(as_said, range(table.tricks))), examples=[none_of(used)])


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
    """A mark is never put right, not even when an exchange has made it false. It can still be
    trusted but for one card: only the card that its sender drew can belie it.

    No move changes a signal, the exchange leaves each mark true of the rest of the hand, and every
    later trick keeps it so. There is only one exchange, and a later signal is true when given.
    """
    now, _ = any_moment(table)
    moves, drawn = every_move(now), free_cards(table, "has_drawn")
    exchange, trick = moves["exchange"], moves["trick"]

    def trusted(moment: Moment, but_for: Sequence[Cards]) -> Term:
        signals = (radio.signal for radio in moment.state.radios)
        return all_of(map(_is_true, signals, map(without, moment.state.hands, but_for)))

    def kept(before: Radio, after: Radio) -> Term:
        old, new = before.signal, after.signal
        marks = (iff(old.mark[mark], new.mark.get(mark, False)) for mark in MARKS)
        unchanged = all_of([within(old.card, new.card), within(new.card, old.card), *marks])
        return implies(before.used, unchanged)

    cases = {
        kind: Case(move.legal, all_of(map(kept, now.state.radios, move.after.state.radios)))
        for kind, move in moves.items()
    }
    yield whichever([], cases, "unchanged")
    true_so_far = without_an_exchange_a_mark_never_misleads.function(now)
    belied = not_(trusted(exchange.after, [{}] * table.seats))
    cases = {
        "exchange": Case(
            [true_so_far, *exchange.legal], trusted(exchange.after, exchange.gets), "", [belied]
        ),
        "trick": Case([trusted(now, drawn), *trick.legal], trusted(trick.after, drawn)),
    }
    yield whichever([], cases, "trusted")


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


def _same_colour(card: Cards, cards: Cards) -> Term:
    return any_of(and_(has_suit(card, colour), has_suit(cards, colour)) for colour in COLOURS)


def _is_true(signal: Signal, hand: Cards) -> Term:
    return all_of(
        implies(and_(shown, signal.mark.get(mark, False)), true)
        for card, shown in signal.card.items()
        for mark, true in _meaning(card, hand).items()
    )
