"""What the rules alone make of a seat's memory: who must have held a card, and who cannot have.

An attempt has up to three *eras*, parted by the passing and by the exchange. Within one, no card
changes hands, so a clue is about the hands with which its era began. That keeps a stale mark true.
"""

from collections.abc import Iterator
from typing import NamedTuple

from crew.engine.view import View
from crew.model.bits import BIT, SUIT_BITS, Bits, bits_of, cards_of
from crew.model.cards import ROCKET, ROCKET_4, Card, Seat, Suit
from crew.model.mission import LeftOf
from crew.model.moves import Radio
from crew.model.table import Table
from crew.model.wording import listed
from crew.players.memory import Change, Memory, Played


class Fact(NamedTuple):
    """In an era, a seat holds every card of one set and none of another."""

    era: int
    seat: Seat
    holds: Bits = 0
    lacks: Bits = 0


class NotAll(NamedTuple):
    """In an era, it is not so that a seat holds all of `every`, none of `none`, and a card of
    each of `some`. It ties cards together, which a `Fact` never does."""

    era: int
    seat: Seat
    every: Bits = 0
    none: Bits = 0
    some: tuple[Bits, ...] = ()

    @property
    def cards(self) -> Bits:
        return self.every | self.none | sum(self.some)


class Clue(NamedTuple):
    """Something that a seat did, as in "did not follow in trick 3", and what it shows."""

    seat: Seat | None
    did: str
    """A redeal has no seat, and a whole clause here."""
    facts: tuple[Fact, ...] = ()
    ties: tuple[NotAll, ...] = ()
    suit: Suit | None = None
    """The one that was not followed."""


class Passage(NamedTuple):
    """Between two eras, one of the `movable` cards goes from each seat so many `places` left."""

    places: int
    movable: Bits


class Knowledge(NamedTuple):
    """The unseen cards, and all that narrows where they lie."""

    deck: Bits
    unseen: Bits
    sizes: tuple[int, ...]
    """How many of the unseen cards each seat has."""
    passages: tuple[Passage, ...]
    plain: tuple[Fact, ...]
    """Who played each card, and who has each that is in sight."""
    clues: tuple[Clue, ...]

    def without_redeals(self) -> "Knowledge":
        return self._replace(clues=tuple(clue for clue in self.clues if clue.seat is not None))


def knowledge_of(memory: Memory) -> Knowledge:
    """Go through a memory in order. Nothing is guessed from why somebody chose a move."""
    table, now = memory.table, memory.view
    deck, played, cards_played, led = bits_of(table.deck), 0, 0, 0
    passages: list[Passage] = []
    plain: list[Fact] = []
    clues = list(_from_the_deal(memory))
    for event in memory.events:
        era, (tricks, place) = len(passages), divmod(cards_played, table.seats)
        if isinstance(event, Played):
            led = led if place else SUIT_BITS[event.card.suit]
            if not BIT[event.card] & led and event.seat != now.jarvis:
                void = Fact(era, event.seat, lacks=led & ~played)
                did = f"did not follow in trick {tricks + 1}"
                clues.append(Clue(event.seat, did, (void,), suit=cards_of(led)[0].suit))
            plain.append(Fact(era, event.seat, holds=BIT[event.card]))
            played, cards_played = played | BIT[event.card], cards_played + 1
        elif isinstance(event, Radio):
            clues.append(_from_a_signal(table, event, era, deck & ~played, tricks + 1))
        elif isinstance(event, Change):
            clues += _from_a_change(memory, event, era, deck & ~played)
            places = 1 if event.is_exchange or now.distress == "left" else -1
            kept = played if event.is_exchange else SUIT_BITS[ROCKET]
            passages.append(Passage(places, deck & ~kept))
    in_sight = [
        bits_of(now.hand if s == now.seat else seen.face_up) for s, seen in enumerate(now.seats)
    ]
    plain += [Fact(len(passages), seat, holds=cards) for seat, cards in enumerate(in_sight)]
    sizes = tuple(seen.cards - in_sight[seat].bit_count() for seat, seen in enumerate(now.seats))
    unseen = deck & ~played & ~sum(in_sight)
    return Knowledge(deck, unseen, sizes, tuple(passages), tuple(plain), tuple(clues))


def _from_the_deal(memory: Memory) -> Iterator[Clue]:
    changes = [event for event in memory.events if isinstance(event, Change)]
    first, table = changes[0].before if changes else memory.view, memory.table
    rocket = Fact(0, first.commander, holds=BIT[ROCKET_4])
    yield Clue(first.commander, "became the commander", (rocket,))
    yield from _from_the_roles(memory, first, 0)
    for named in table.mission.redeal:
        if named.cards <= set(table.deck):
            every = bits_of(named.cards)
            ties = tuple(NotAll(0, seat, every=every) for seat in range(table.seats))
            clause = f"a hand with {listed(cards_of(every))} would have been dealt again"
            yield Clue(None, clause, ties=ties)


def _from_the_roles(memory: Memory, seen: View, era: int) -> Iterator[Clue]:
    """A role that is tied to a card gives away who has the card."""
    for role in memory.table.mission.roles:
        if isinstance(role.filled_by, LeftOf) and role.name not in memory.given_roles:
            card, seat = role.filled_by.card, dict(seen.roles)[role.name]
            holder = (seat - role.filled_by.places) % len(seen.seats)
            when = "after the passing" if era else "after the deal"
            yield Clue(holder, f"held {card} {when}", (Fact(era, holder, holds=BIT[card]),))


def _from_a_signal(table: Table, signal: Radio, era: int, unplayed: Bits, trick: int) -> Clue:
    """A mark speaks of the cards that were unplayed when it was given."""
    seat, bit, suit = signal.seat, BIT[signal.card], unplayed & SUIT_BITS[signal.card.suit]
    if signal.mark is None:
        lower, higher = (side & unplayed for side in _either_side(signal.card))
        did = f"showed {signal.card} in a dead zone before trick {trick}"
        return Clue(seat, did, (Fact(era, seat, bit),), (NotAll(era, seat, some=(lower, higher)),))
    lacks = ruled_out_by(signal) & unplayed
    has_more = signal.mark != "only" and table.rulings.singleton_mark == "only"
    did = f"showed {signal.card} as their {signal.mark} {signal.card.suit} before trick {trick}"
    ties = (NotAll(era, seat, none=suit & ~lacks & ~bit),) * has_more
    return Clue(seat, did, (Fact(era, seat, bit, lacks),), ties)


def ruled_out_by(signal: Radio) -> Bits:
    """The cards that a mark says its giver has not."""
    lower, higher = _either_side(signal.card)
    return {"highest": higher, "only": lower | higher, "lowest": lower, None: 0}[signal.mark]


def _either_side(card: Card) -> tuple[Bits, Bits]:
    """The lower cards of its suit, and the higher ones."""
    bit, suit = BIT[card], SUIT_BITS[card.suit]
    return suit & bit - 1, suit & -2 * bit


def _from_a_change(memory: Memory, change: Change, era: int, unplayed: Bits) -> Iterator[Clue]:
    """Cards that were in sight are seen to come, to go or to stay."""
    is_exchange, before, after = change
    occasion = "in the exchange" if is_exchange else "in distress"
    for seat in range(len(after.seats)):
        had, has = _in_sight(before, seat), _in_sight(after, seat)
        if is_exchange and seat == after.jarvis:
            has = had  # A card that is turned up after the draws may have been there before them.
        is_whole = seat == after.seat != after.jarvis
        rest = unplayed if is_whole else had | has
        facts = Fact(era, seat, had, rest & ~had), Fact(era + 1, seat, has, rest & ~has)
        deeds = ("gave up", had & ~has), ("received", has & ~had)
        did = listed(f"{verb} {card}" for verb, cards in deeds for card in cards_of(cards))
        if rest:
            yield Clue(seat, f"{did or f'kept {listed(cards_of(has))}'} {occasion}", facts)
    if not is_exchange and memory.table.rulings.collector_fixed == "after-distress":
        yield from _from_the_roles(memory, after, era + 1)


def _in_sight(seen: View, seat: Seat) -> Bits:
    shown = seen.seats[seat].shown
    return bits_of(
        seen.hand if seat == seen.seat else [shown] if shown else seen.seats[seat].face_up
    )
