"""What a claim means over a finished deal, worked out afresh: no fold, no room, no unrolling."""

from dataclasses import dataclass, field, replace

from crew.engine import State, roles
from crew.model import goals as core
from crew.model.cards import ROCKET


def holds(claim, end):
    return _Reading(end, range(1, len(end.tricks) + 1)).holds(claim)


@dataclass
class _Reading:
    """Only the tricks with these `numbers` count, and `names` are the seats of a `ForEachSeat`."""

    end: State
    numbers: range
    names: dict = field(default_factory=dict)

    def within(self, first, last):
        return replace(self, numbers=[n for n in self.numbers if first <= n <= last])

    def holds(self, claim):
        end, tricks = self.end, len(self.end.tricks)
        match claim:
            case core.AtTheEnd(tally, least, most):
                count = self.count(tally)
                return self.bound(least) <= count and (most is None or count <= self.bound(most))
            case core.AfterEveryTrick(tally, rival):
                so_far = (self.within(1, n) for n in range(1, tricks + 1))
                return all(each.count(tally) <= each.bound(rival) for each in so_far)
            case core.AllOf(claims):
                return all(map(self.holds, claims))
            case core.AnyOf(claims):
                return any(map(self.holds, claims))
            case core.UntilTasksDone(part):
                when = {card: n for n, trick in enumerate(end.tricks, 1) for card in trick.cards}
                return self.within(1, max(when.get(t.card, tricks) for t in end.tasks)).holds(part)
            case core.ForEachSeat(name, among, part):
                named = (replace(self, names=self.names | {name: s}) for s in self.seats(among))
                return all(each.holds(part) for each in named)
            case core.InEveryRun(length, part) | core.InSomeRun(length, part):
                firsts = [n for n in range(1, tricks + 1) if n + length - 1 <= tricks] or [1]
                met = [self.within(first, first + length - 1).holds(part) for first in firsts]
                return all(met) if isinstance(claim, core.InEveryRun) else any(met)
            case core.ByCrewSize(claims):
                return self.holds(dict(zip((3, 4, 5), claims, strict=True))[end.table.seats])
        raise AssertionError(claim)

    def bound(self, bound):
        match bound:
            case core.SizeOf(cards):
                return len(self.cards(cards))
            case core.BidFor(seat):
                return roles.bids_for(self.end)[min(self.seats(seat))]
            case core.Rival(tally, plus):
                return self.count(tally) + plus
        return int(bound)

    def count(self, tally):
        passing = [n for n in self.numbers if all(self.passes(test, n) for test in tally.tests)]
        tricks = [self.end.tricks[n - 1] for n in passing]
        match tally:
            case core.Tricks():
                return len(tricks)
            case core.CardsWon(cards):
                return sum(card in self.cards(cards) for trick in tricks for card in trick.cards)
            case core.InOrder(cards):
                winners = iter(trick.won_with for trick in tricks)
                return sum(card in winners for card in cards if card in self.end.table.deck)
        raise AssertionError(tally)

    def passes(self, test, number):
        trick = self.end.tricks[number - 1]
        spellings = {number, "last"} if number == len(self.end.tricks) else {number}

        def between(count, least, most):
            least, most = (
                n if n is None or isinstance(n, int) else len(self.cards(n) & set(trick.cards))
                for n in (least, most)
            )
            return least <= count and (most is None or count <= most)

        match test:
            case core.WonBy(seats):
                return trick.winner in self.seats(seats)
            case core.LedBy(seats):
                return trick.leader in self.seats(seats)
            case core.WonWith(cards):
                return trick.won_with in self.cards(cards)
            case core.LedWith(cards):
                return trick.cards[0] in self.cards(cards)
            case core.Containing(cards, least, most):
                return between(len(self.cards(cards) & set(trick.cards)), least, most)
            case core.AddingUpTo(least, most):
                return between(sum(c.rank for c in trick.cards if c.suit != ROCKET), least, most)
            case core.At(named):
                return not spellings.isdisjoint(named)
            case core.NotAt(named):
                return spellings.isdisjoint(named)
        raise AssertionError(test)

    def cards(self, cards):
        if isinstance(cards, core.TaskCards):
            return {task.card for task in self.end.tasks if cards.token in (None, task.token)}
        return {c for c in self.end.table.deck if cards == core.AllCards() or c in cards.cards}

    def seats(self, seats):
        match seats:
            case core.Member(name):
                return {self.names.get(name, self.end.seat_of(name))}
            case core.AllBut(one):
                return set(self.end.seats) - self.seats(one)
            case core.Owners():
                return {task.owner for task in self.end.tasks}
            case core.Everyone():
                return set(self.end.seats)
        raise AssertionError(seats)
