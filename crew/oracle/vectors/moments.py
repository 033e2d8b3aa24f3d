"""Unfinished games, cut from the won ones: what is legal now, and cards that must be refused."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from crew import engine, files
from crew.engine import State, tricks
from crew.model.cards import ROCKET, SUITS, Card, Suit, in_order
from crew.model.moves import Play
from crew.model.record import Record
from crew.model.table import deck_of
from crew.oracle.vectors import Vector
from crew.oracle.vectors.finding import CREWS
from crew.oracle.vectors.judging import Unfit, cited, vector_of

Maker = Callable[[], Vector]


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

    @property
    def barred(self) -> list[Card]:
        """The cards in hand that do not follow suit, when others do."""
        return [card for card in self.hand if self.following and card not in self.following]

    def led(self, suit: Suit) -> bool:
        return bool(self.state.trick) and self.state.trick[0].suit == suit

    @property
    def trumped(self) -> bool:
        return not self.led(ROCKET) and any(card.suit == ROCKET for card in self.state.trick)


class Probe(NamedTuple):
    """A kind of moment. `offer` lists illegal cards for it; without that, it asks for the legal."""

    name: str
    point: str
    suits: Callable[[Moment], object]
    offer: Callable[[Moment], Sequence[Card]] | None = None
    clause: str = "trick.follow"


def _colours(now: Moment) -> list[Card]:
    return [card for card in now.barred if card.suit != ROCKET]


def _rockets(now: Moment) -> list[Card]:
    return [card for card in now.barred if card.suit == ROCKET]


def _must_follow(name: str, when: str, suits: Callable[[Moment], object]) -> Iterator[Probe]:
    """The legal cards, and each way of not following."""

    def tempted(now: Moment) -> object:
        return suits(now) and _colours(now) and (now.led(ROCKET) or _rockets(now))

    yield Probe(f"follow-{name}", f"{when}: only the led suit may be played.", tempted)
    yield Probe(f"follow-{name}-colour", f"{when}: another colour is refused.", suits, _colours)
    if name != ROCKET:
        yield Probe(f"follow-{name}-rocket", f"{when}: a rocket is refused.", suits, _rockets)


def _probes(suits: Sequence[Suit]) -> Iterator[Probe]:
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
        yield from _must_follow(suit, f"A {suit} card is led", partial(Moment.led, suit=suit))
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
        yield from _must_follow(name, when, suitable)
    point = "The last trick but one: the card that does not follow is refused."
    yield Probe(
        "follow-at-the-end", point, lambda n: n.state.tricks_to_come == 2, lambda n: n.barred
    )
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

    def neighbours(now: Moment) -> Sequence[Card]:
        return in_order(now.state.hands[now.state.left_of(tricks.next_player(now.state))])

    def following_neighbours(now: Moment) -> Sequence[Card]:
        return [card for card in neighbours(now) if now.led(card.suit)]

    def just_won_with(now: Moment) -> Sequence[Card]:
        return [trick.won_with for trick in now.state.tricks[-1:]]

    yield Probe("first-lead", "The commander may lead any card.", first, None, "trick.lead")
    yield Probe("later-lead", "A trick's winner may lead any card.", later, None, "trick.lead")
    for name, point, suits, offer in (
        ("others-card-led", "A neighbour's card is led.", first, neighbours),
        ("others-card-added", "A neighbour's card follows suit.", bool, following_neighbours),
        ("card-played-again", "The winning card is led again.", later, just_won_with),
    ):
        yield Probe(name, point, suits, offer, "trick.held")


def _moments(game: Mapping[str, object]) -> Iterator[Moment]:
    record = files.record_from(files.Node(game))
    state = engine.begin(record.start)
    for made, move in enumerate(record.moves):
        if state.verdict.result != "open":
            return
        if isinstance(move, Play):
            yield Moment(Record(record.start, record.moves[:made]), state)
        state = engine.apply(state, move)


def _probed(name: str, probe: Probe, moments: Callable[[], Sequence[Moment]]) -> Vector:
    """The shortest of the moments that suits the probe, and has no certain verdict."""
    for now in sorted(moments(), key=lambda now: len(now.record.moves)):
        with suppress(Unfit):
            if probe.suits(now) and not probe.offer:
                return vector_of(cited(name, probe.point, [probe.clause], []), now.record, "open")
            if probe.suits(now) and probe.offer and (cards := probe.offer(now)):
                record = Record(now.record.start, (*now.record.moves, Play(cards[0])))
                return vector_of(cited(name, probe.point, [], [probe.clause]), record, "illegal")
    raise Unfit("no won game has such a moment")


def _before_trick(name: str, game: Mapping[str, object], trick: int) -> Vector:
    """Every legal move before a trick is led, or with `trick` 0 before any move."""
    record = next(now.record for now in _moments(game) if len(now.state.tricks) + 1 >= trick)
    when = f"before trick {trick}" if trick else "at the start of the set-up"
    head = cited(name, f"Every legal move {when}.", ["setup.order"], [])
    return vector_of(head, record if trick else Record(record.start), "open", list_moves=True)


def makers(vectors: Mapping[str, Vector]) -> dict[str, Maker]:
    """By id, how to cut each vector of this kind from the won games among those given."""

    def moments_of(*parts: str) -> Callable[[], list[Moment]]:
        @cache
        def moments() -> list[Moment]:
            won = (v for v in vectors.values() if v["expect"]["result"] == "won")
            plain = (v for v in won if {*v["features"]} <= {"jarvis", "challenge"})
            games = (v["game"] for v in plain if all(part in v["id"] for part in parts))
            return [now for game in games if "rulings" not in game for now in _moments(game)]

        return moments

    made: dict[str, Maker] = {}
    for crew, (_, variant) in CREWS.items():
        moments = moments_of(f"-{crew}-")
        for probe in _probes([s for s in SUITS if any(c.suit == s for c in deck_of(variant))]):
            name = f"tricks-{crew}-{probe.name}"
            made[name] = partial(_probed, name, probe, moments)
    for number in files.LOGBOOK:
        mission, label = files.logbook_mission(number), f"m{number:02}"
        if mission.exchange_after is None:
            moments = moments_of(f"{label}-4p-")
            for probe in _must_follow("suit", "After trick 1", lambda now: now.state.tricks):
                name = f"{label}-4p-{probe.name}"
                made[name] = partial(_probed, name, probe, moments)
        set_up = vectors.get(f"{label}-5p-set-up-won")
        game = (set_up or vectors[f"{label}-5p-won"])["game"]
        for trick in range(0 if set_up else 1, mission.radio.from_trick + 1):
            name = f"{label}-5p-moves-{f'before-trick-{trick}' if trick else 'at-start'}"
            made[name] = partial(_before_trick, name, game, trick)
    return made
