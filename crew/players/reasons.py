"""Why a seat can be sure: for each certainty, clues that are enough and that are all needed."""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple, TypeAlias

from crew.model.bits import cards_of
from crew.model.cards import SUITS, Card, Seat, in_order
from crew.model.wording import listed
from crew.players.clues import Clue, Knowledge
from crew.players.layouts import Layouts

_Places: TypeAlias = frozenset[tuple[Card, Seat]]


class Certainty(NamedTuple):
    """Unseen cards that a seat must have and cannot have, and the sentence that says why."""

    seat: Seat
    has: tuple[Card, ...]
    lacks: tuple[Card, ...]
    sentence: str


def certainties(known: Knowledge) -> Iterator[Certainty]:
    """What each clue says of its own cards, what follows from there, and what is left over.

    Clues of a later era go first: where a card has moved, the last move is the reason.
    """

    @cache
    def excluded_by(clues: tuple[Clue, ...]) -> _Places:
        counts = Layouts(known._replace(clues=clues)).by_card()
        return frozenset((c, seat) for c in counts for seat in counts[c] if not counts[c][seat])

    teller, ruled_out = _Teller(known), excluded_by(known.clues)
    for clue in sorted(known.clues, key=lambda clue: -max((f.era for f in clue.facts), default=0)):
        if untold := {place for place in ruled_out - teller.told if place[0] in _cards_in(clue)}:
            yield from teller.tell(excluded_by((clue,)) & untold, [clue])
    while untold := set(ruled_out - teller.told):
        place, needed = min(untold), known.clues
        for clue in reversed(known.clues):
            if place in excluded_by(fewer := tuple(each for each in needed if each is not clue)):
                needed = fewer
        yield from teller.tell(excluded_by(needed) & untold, needed, "no other way fills the hands")
    yield from teller.left_over()


def _cards_in(clue: Clue) -> set[Card]:
    sets = [fact.holds | fact.lacks for fact in clue.facts] + [tie.cards for tie in clue.ties]
    return {card for cards in sets for card in cards_of(cards)}


class _Teller:
    """It says each thing once."""

    def __init__(self, known: Knowledge) -> None:
        self.told: set[tuple[Card, Seat]] = set()
        self._seats = [seat for seat, size in enumerate(known.sizes) if size]
        self._unplaced = cards_of(known.unseen)
        self._held: dict[Seat, list[Card]] = {seat: [] for seat in self._seats}

    def tell(self, places: _Places, clues: Sequence[Clue], *more: str) -> Iterator[Certainty]:
        """Where the clues are about other seats' lack of a card, its holder is left for later."""
        self.told |= places
        about = [seat for seat in self._seats if any(clue.seat == seat for clue in clues)]
        cards = in_order({card for card, _ in places})
        held = {seat: self._place(cards, seat) for seat in about or self._seats}
        for seat in self._seats:
            has = held.get(seat, ())
            lacks = tuple(c for c in cards if (c, seat) in places and c in self._unplaced)
            if has or lacks:
                claims = listed([*[listed(has)] * bool(has), *self._without(seat, lacks)])
                causes = listed([*(_clause(clue, seat, len(clues) > 1) for clue in clues), *more])
                yield Certainty(seat, has, lacks, f"Seat {seat} has {claims}: {causes}.")

    def left_over(self) -> Iterator[Certainty]:
        for seat in self._seats:
            if has := self._place(tuple(self._unplaced), seat):
                cause = f"nobody else can have {'them' if has[1:] else 'it'}"
                yield Certainty(seat, has, (), f"Seat {seat} has {listed(has)}: {cause}.")

    def _place(self, cards: Collection[Card], seat: Seat) -> tuple[Card, ...]:
        """Those of some cards that no other seat can have."""
        others = [other for other in self._seats if other != seat]
        has = tuple(
            card
            for card in cards
            if card in self._unplaced and all((card, other) in self.told for other in others)
        )
        self._unplaced = [card for card in self._unplaced if card not in has]
        self._held[seat] += has
        return has

    def _without(self, seat: Seat, lacks: Collection[Card]) -> Iterator[str]:
        """A suit goes by its name if the seat can have no more of it."""
        for suit in SUITS:
            if not (cards := [card for card in lacks if card.suit == suit]):
                continue
            if any(c.suit == suit and (c, seat) not in self.told for c in self._unplaced):
                yield f"no {listed(cards, 'or')}"
            else:
                has_some = any(card.suit == suit for card in self._held[seat])
                yield f"no {'other ' * has_some}{suit}"


def _clause(clue: Clue, about: Seat, is_one_of_many: bool) -> str:
    if clue.seat is None:
        return clue.did
    who = "they" if clue.seat == about else f"seat {clue.seat}"
    return f"{who} {clue.did}" + f" ({clue.suit})" * bool(clue.suit and is_one_of_many)
