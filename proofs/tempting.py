"""Tempting claims that are false."""

from dataclasses import replace

from crew import engine
from crew.constraints import Search, obeyed
from crew.constraints.radio import signal_checks
from crew.constraints.sets import has_suit, overlap, same
from crew.constraints.state import Signal
from crew.engine.radio import true_marks
from crew.files import Node, mission_from
from crew.logic import Term, all_of, and_, any_of, none_of, not_
from crew.model.cards import ROCKET, Card
from crew.model.goals import COMMANDER
from crew.model.mission import Mission, TaskRules
from crew.model.moves import Mark, Radio
from crew.model.table import Table
from proofs.claim import Denial, false_claim
from proofs.tables import FOUR, JARVIS, THREE, playing

_NO_TRICK = {"no-trick": {"count": "tricks", "winner": COMMANDER, "at_most": 0}}
_IDLE_COMMANDER = mission_from(Node({"title": "The commander wins no trick", "goals": _NO_TRICK}))
_ROBBED_COMMANDER = replace(_IDLE_COMMANDER, exchange_after=1)
_TWO_FOR_ONE = Mission(tasks=TaskRules(count=2, tokens=("1", "2"), assign="decision"))


def _at(mission: Mission | int, crew: Table) -> Table:
    return playing(mission, crews=[crew])[0]


@false_claim("deal.leftover", "trick.trump", at=_at(_IDLE_COMMANDER, THREE))
def the_commander_of_three_wins_a_trick(search: Search) -> Denial:
    """With three players the commander wins a trick in every game that is played to its end.

    A commander who is dealt 14 cards can keep rocket 4 as the card that is left over.
    """
    return _commander_wins_nothing(search)


@false_claim("exchange.draw", "deal.commander", at=_at(_ROBBED_COMMANDER, FOUR))
def the_commander_wins_a_trick_despite_an_exchange(search: Search) -> Denial:
    """With four players the commander wins a trick, even in a mission with an exchange.

    Rocket 4 can be drawn from the commander's hand, and the commander stays the same.
    """
    return _commander_wins_nothing(search)


@false_claim("task.leftover", at=_at(1, THREE))
def a_task_is_lost_only_to_another_seat(search: Search) -> Denial:
    """A lone task can only be lost by somebody else winning its card.

    With three players its card can be the one that is never played.
    """
    wanted = search.outcome.breaks("task.leftover")
    unplayed = not_(overlap(search.setup.tasks[0].card, search.outcome.judgements[-1].score.played))
    return Denial([wanted, unplayed], lambda state: state.verdict.rule == "task.leftover")


@false_claim("jarvis.face-up", "trick.follow", at=_at(16, JARVIS))
def failing_to_follow_proves_jarvis_void(search: Search) -> Denial:
    """If JARVIS does not follow suit, it has no card of that suit.

    It may have one face down.
    """
    jarvis, trick = search.dealt.jarvis or 0, search.tricks[0]
    hand, card = search.dealt.hands[jarvis], trick.plays[jarvis]
    hides = (
        all_of([is_led, has_suit(hand, suit), not_(has_suit(card, suit))])
        for suit, is_led in trick.led.items()
    )

    def seen(state: engine.State) -> bool:
        return any(
            cards[(jarvis - leader) % 3].suit != cards[0].suit
            and any(column.face_down.suit == cards[0].suit for column in state.start.columns)
            for leader, cards, *_ in state.tricks[:1]
        )

    return Denial([any_of(hides)], seen)


@false_claim("exchange.draw", "trick.follow", at=_at(12, FOUR))
def a_void_lasts_for_the_whole_attempt(search: Search) -> Denial:
    """A player who has failed to follow a suit never holds that suit again.

    They may draw one in the exchange of mission 12.
    """
    trick, later = search.tricks[0], search.states[1].hands
    regains = (
        all_of([is_led, not_(has_suit(card, suit)), has_suit(hand, suit)])
        for card, hand in zip(trick.plays, later, strict=True)
        for suit, is_led in trick.led.items()
    )

    def seen(state: engine.State) -> bool:
        return any(
            card.suit != cards[0].suit == held.suit
            for leader, cards, *_ in state.tricks[:1]
            for turn, card in enumerate(cards)
            for held in state.hands[state.left_of(leader, turn)]
        )

    return Denial([any_of(regains), search.outcome.open_before(2)], seen)


@false_claim("radio.stale", at=_at(16, FOUR))
def a_mark_could_always_be_given_again(search: Search) -> Denial:
    """As long as a player holds a card that they marked highest, it deserves that mark.

    Once they have played the rest of the colour it is their only one.
    """
    return _goes_stale(search, "highest", before_trick=4)


@false_claim("radio.stale", "exchange.draw", at=_at(12, FOUR))
def an_only_card_stays_alone(search: Search) -> Denial:
    """A card that is marked as a player's only one of its colour stays their only one.

    They may draw another in the exchange of mission 12.
    """
    return _goes_stale(search, "only", before_trick=2)


@false_claim("radio.no-rocket", at=_at(16, FOUR))
def an_unused_radio_can_always_be_used(search: Search) -> Denial:
    """A player who has not used the radio can do so before any trick.

    They may have nothing left but rockets.
    """
    hand, last = search.states[-2].hands[0], search.table.tricks

    def seen(state: engine.State) -> bool:
        senders = {move.seat for move in engine.legal_moves(state) if isinstance(move, Radio)}
        return bool(senders) and 0 not in senders

    return Denial([has_suit(hand, ROCKET), search.outcome.open_before(last)], seen)


@false_claim("token.number", "token.same-trick", at=_at(_TWO_FOR_ONE, FOUR))
def task_1_needs_an_earlier_trick_than_task_2(search: Search) -> Denial:
    """The task with token 1 must be done in an earlier trick than the task with token 2.

    One trick can do both.
    """
    first, second = (task.card for task in search.setup.tasks)
    together = any_of(
        and_(overlap(first, t.cards), overlap(second, t.cards)) for t in search.tricks
    )

    def seen(state: engine.State) -> bool:
        cards = {task.card for task in state.tasks}
        return state.verdict.result == "won" and cards <= set(state.tricks[-1].cards)

    return Denial([search.outcome.won, together], seen)


@false_claim("verdict.won", at=_at(17, FOUR))
def no_9_wins_a_trick_in_a_won_mission_17(search: Search) -> Denial:
    """If the crew has won mission 17, no 9 could win a trick by playing on.

    Under the default ruling the mission ends with its tasks, while 9s are still to be played.
    """
    nines = (wins for trick in search.tricks for card, wins in trick.best.items() if card.rank == 9)

    def seen(state: engine.State) -> bool:
        return state.verdict.result == "won" and any(t.won_with.rank == 9 for t in state.tricks)

    return Denial([search.outcome.won, any_of(nines)], seen)


@false_claim("role.left-of", "distress.pass", at=_at(46, FOUR), distress=True)
def the_collector_never_holds_pink_9(search: Search) -> Denial:
    """In mission 46 the collector never holds pink 9.

    By default the collector is named first, and a distress signal can pass it to them.
    """
    nine = Card("P9")
    holders = [hand.get(nine, False) for hand in search.states[0].hands]

    def seen(state: engine.State) -> bool:
        return nine in state.hands[dict(state.roles)["collector"]]

    return Denial([same(search.setup.holder("collector"), holders)], seen)


def _commander_wins_nothing(search: Search) -> Denial:
    def seen(state: engine.State) -> bool:
        return state.tricks_to_come == 0 and state.tricks_won()[state.commander] == 0

    return Denial([none_of(same(search.setup.commander, t.winner) for t in search.tricks)], seen)


def _goes_stale(search: Search, mark: Mark, before_trick: int) -> Denial:
    """Seat 0 gives the first signal with this mark that it can, and later could not repeat it."""
    table = search.table

    def may_show(card: Card, trick: int) -> Term:
        hand = search.states[trick - 1].hands[0]
        return obeyed(signal_checks(table, hand, Signal({card: True}, {mark: True})))

    card = next((card for card in table.deck if may_show(card, 1)), table.deck[0])
    still_held = search.states[before_trick - 1].hands[0].get(card, False)
    stale = all_of([may_show(card, 1), still_held, not_(may_show(card, before_trick))])

    def seen(state: engine.State) -> bool:
        hand = state.hands[0]
        return card in hand and mark not in true_marks(hand, card, table.rulings)

    return Denial([stale, search.outcome.open_before(before_trick)], seen, Radio(0, card, mark))
