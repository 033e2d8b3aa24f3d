"""Deals that are played out at random in plain Python, and the records that stand for them."""

from dataclasses import dataclass, field, replace
from functools import cache
from random import Random

from crew.engine import Trick
from crew.model.moves import Bid, Play
from crew.model.record import Record, Start
from crew.model.table import Table, deck_of


@dataclass(frozen=True)
class Deal:
    """`bids` are as they were made: each is its bidder, or None for the others, and a number."""

    hands: tuple
    tricks: tuple
    roles: dict = field(default_factory=dict)
    tasks: tuple = ()
    bids: tuple = ()

    @property
    def seats(self):
        return range(len(self.hands))

    @property
    def commander(self):
        return self.tricks[0].leader

    def won_by(self, seat):
        return [trick for trick in self.tricks if trick.winner == seat]

    def tally(self, seat):
        return len(self.won_by(seat))

    def trick_of(self, card):
        """The number of the trick that holds a card, or None if the card is left over."""
        return next((n for n, trick in enumerate(self.tricks, 1) if card in trick.cards), None)

    def with_bids(self, bidders, chance):
        """`bidders` are pairs of who bids and for whom. Most bids are right."""
        off = [0] * 2 * len(bidders) + [1, -1]
        numbers = ((by, self.tally(seat) + chance.choice(off)) for by, seat in bidders)
        return replace(self, bids=tuple((by, min(abs(n), len(self.tricks))) for by, n in numbers))

    def clockwise(self):
        return [(self.commander + place) % len(self.hands) for place in self.seats]

    def record(self, mission):
        variant = "standard" if sum(map(len, self.hands)) == 40 else "challenge"
        table = Table.of(mission, len(self.hands), variant)
        start = Start(table, self.hands, self.tasks, tuple(sorted(self.roles.items())))
        plays = (Play(card) for trick in self.tricks for card in trick.cards)
        return Record(start, (*(Bid(*bid) for bid in self.bids), *plays))


@cache
def deals(seats, count, variant="standard"):
    chance = Random(f"{seats} {variant}")
    return [_played_out(seats, deck_of(variant), chance) for _ in range(count)]


def _played_out(seats, deck, chance):
    """A shuffled hand plays its first card that it may, which is any of them alike."""
    cards = chance.sample(deck, len(deck))
    hands = [cards[seat::seats] for seat in range(seats)]
    dealt, leader, tricks = tuple(map(frozenset, hands)), cards.index("R4") % seats, []
    while all(hands):
        played = [hands[leader].pop()]
        led = played[0].suit
        for hand in hands[leader + 1 :] + hands[:leader]:
            played.append(next((card for card in hand if card.suit == led), hand[0]))
            hand.remove(played[-1])
        best = max(played, key=lambda card: (card[0] == "R", card.suit == led, card.rank))
        winner = (leader + played.index(best)) % seats
        tricks.append(Trick(leader, tuple(played), winner, best))
        leader = winner
    return Deal(dealt, tuple(tricks))
