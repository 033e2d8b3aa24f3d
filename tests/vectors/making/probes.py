"""The kinds of moment in a trick at which a wrong engine allows too much, or too little."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from crew import engine
from crew.engine import State, tricks
from crew.generate.offers import broken_by, every_move
from crew.model.cards import ROCKET, Card, Suit, in_order
from crew.model.moves import Play
from crew.model.record import Record


class Moment(NamedTuple):
    """A game's beginning, when a card is to be played."""

    record: Record
    state: State

    @property
    def hand(self) -> tuple[Card, ...]:
        return in_order(self.state.hands[tricks.next_player(self.state)])

    def held(self, suit: Suit) -> list[Card]:
        return [card for card in self.hand if card.suit == suit]

    @property
    def following(self) -> list[Card]:
        return self.held(self.state.trick[0].suit) if self.state.trick else []

    def led(self, suit: Suit) -> bool:
        return bool(self.state.trick) and self.state.trick[0].suit == suit

    @property
    def trumped(self) -> bool:
        return not self.led(ROCKET) and any(card.suit == ROCKET for card in self.state.trick)


class Probe(NamedTuple):
    """A kind of moment. It asks for the legal cards, unless it `offers` some illegal ones."""

    name: str
    point: str
    suits: Callable[[Moment], object]
    offers: Callable[[Moment, Card], object] | None = None
    clause: str = "trick.follow"

    def refused(self, now: Moment) -> list[Play]:
        """The bare cards that it offers at a moment, each of which breaks its clause."""
        cards = (move for move in every_move(now.state, Play) if move.seat is None)
        offered = (move for move in cards if self.offers and self.offers(now, move.card))
        return [move for move in offered if broken_by(now.state, move) == self.clause]


def _colours(_: Moment, card: Card) -> bool:
    return card.suit != ROCKET


def _rockets(_: Moment, card: Card) -> bool:
    return card.suit == ROCKET


def must_follow(name: str, when: str, suits: Callable[[Moment], object]) -> Iterator[Probe]:
    """The legal cards, and each way of not following."""

    def tempted(now: Moment) -> object:
        if not (suits(now) and now.following):
            return False
        others = {card.suit for card in now.hand if not now.led(card.suit)}
        return others - {ROCKET} and (now.led(ROCKET) or ROCKET in others)

    yield Probe(f"follow-{name}", f"{when}: only the led suit may be played.", tempted)
    yield Probe(f"follow-{name}-colour", f"{when}: another colour is refused.", suits, _colours)
    if name != ROCKET:
        yield Probe(f"follow-{name}-rocket", f"{when}: a rocket is refused.", suits, _rockets)


def probes(suits: Sequence[Suit]) -> Iterator[Probe]:
    """Every probe for a deck with these suits."""

    def void(suit: Suit, now: Moment) -> object:
        return now.led(suit) and not now.following and (suit == ROCKET or now.held(ROCKET))

    def only_tasks(now: Moment) -> bool:
        return {task.card for task in now.state.tasks}.issuperset(now.following)

    def could_win(now: Moment) -> set[bool]:
        trick = now.state.trick
        return {tricks.winning_card((*trick, card)) == card for card in now.following}

    def after_discard(now: Moment) -> object:
        trick = now.state.trick
        return (
            trick and not now.led(trick[-1].suit) and not now.trumped and now.held(trick[-1].suit)
        )

    for suit in suits:
        yield from must_follow(suit, f"A {suit} card is led", partial(Moment.led, suit=suit))
        point = f"A {suit} card is led, and the player has none: any card will do."
        yield Probe(f"void-in-{suit}", point, partial(void, suit))
    situations: dict[str, tuple[str, Callable[[Moment], object]]] = {
        "lone-card": ("The player has one card of the led suit", lambda n: len(n.following) == 1),
        "task-card": ("The player can follow only with a task's card", only_tasks),
        "too-low": ("The player cannot win by following", lambda n: could_win(n) == {False}),
        "trumped": ("The trick is already trumped", lambda n: n.trumped),
        "discard": ("The player holds the colour that was just discarded", after_discard),
        "last-seat": (
            "The trick's last card",
            lambda n: len(n.state.trick) + 1 == len(n.state.hands),
        ),
        "commander": ("The commander's card", lambda n: engine.turn(n.state) == n.state.commander),
        "late": ("Three tricks from the end", lambda n: n.state.tricks_to_come == 3),
    }
    for name, (when, suitable) in situations.items():
        yield from must_follow(name, when, suitable)
    point = "The last trick but one: the card that does not follow is refused."
    yield Probe("follow-at-the-end", point, lambda n: n.state.tricks_to_come == 2, lambda *_: True)
    point = "A player who could win the trick may follow with a lower card."
    yield Probe("need-not-win", point, lambda now: could_win(now) == {True, False})
    point = "A player who cannot follow a trumped trick may play a rocket or not."
    yield Probe(
        "need-not-overtrump", point, lambda n: n.trumped and not n.following and n.held(ROCKET)
    )
    yield from _leads()


def _leads() -> Iterator[Probe]:
    def first(now: Moment) -> bool:
        return not now.record.moves

    def later(now: Moment) -> object:
        state = now.state
        return not state.trick and state.leader != state.commander and now.held(ROCKET)

    def neighbours(now: Moment, card: Card) -> bool:
        return card in now.state.hands[now.state.left_of(tricks.next_player(now.state))]

    def following_neighbours(now: Moment, card: Card) -> bool:
        return now.led(card.suit) and neighbours(now, card)

    def just_won_with(now: Moment, card: Card) -> bool:
        return card in [trick.won_with for trick in now.state.tricks[-1:]]

    yield Probe("first-lead", "The commander may lead any card.", first, None, "trick.lead")
    yield Probe("later-lead", "A trick's winner may lead any card.", later, None, "trick.lead")
    for name, point, suits, offers in (
        ("others-card-led", "A neighbour's card is led.", first, neighbours),
        ("others-card-added", "A neighbour's card follows suit.", bool, following_neighbours),
        ("card-played-again", "The winning card is led again.", later, just_won_with),
    ):
        yield Probe(name, point, suits, offers, "trick.held")
