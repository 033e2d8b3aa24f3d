"""What a claim means over a finished deal, worked out afresh: no fold, no room, no unrolling."""

from dataclasses import dataclass, field, replace

from crew.engine import State, bids
from crew.model import goals as core
from crew.model.cards import EVERY_WORD, ROCKET


def holds(claim, end):
    return _Reading(end, range(1, len(end.tricks) + 1)).holds(claim)


def words_for(number, tricks):
    """All that a trick can be called, in a deal of so many."""
    before, after = number - 1, tricks - number
    fitting = {"last": not after, "first-half": before < after, "second-half": before > after}
    fitting |= {f"last-{n}": after < k for k, n in enumerate(["two", "three", "four", "five"], 2)}
    return {number, "odd" if number % 2 else "even", *filter(fitting.get, fitting)}


@dataclass
class _Reading:
    """Only the tricks with these `numbers` count. `names` are the chosen seats and sets."""

    end: State
    numbers: range
    names: dict = field(default_factory=dict)

    def within(self, first, last):
        return replace(self, numbers=[n for n in self.numbers if first <= n <= last])

    def calling(self, name, choices):
        return (replace(self, names=self.names | {name: each}) for each in choices)

    def holds(self, claim):
        end, tricks = self.end, len(self.end.tricks)
        match claim:
            case core.AtTheEnd(tally, least, most):
                count = self.count(tally)
                return self.bound(least) <= count and (most is None or count <= self.bound(most))
            case core.AfterEveryTrick(tally, rival, spare):
                so_far = (self.within(1, n) for n in range(1, tricks + 1))
                return all(each.count(tally) + spare <= each.bound(rival) for each in so_far)
            case core.AllOf(claims):
                return all(map(self.holds, claims))
            case core.AnyOf(claims):
                return any(map(self.holds, claims))
            case core.UntilTasksDone(part):
                when = {card: n for n, trick in enumerate(end.tricks, 1) for card in trick.cards}
                return self.within(1, max(when.get(t.card, tricks) for t in end.tasks)).holds(part)
            case core.ForEachSeat(name, among, part):
                return all(each.holds(part) for each in self.calling(name, self.seats(among)))
            case core.ForSomeSeat(name, part):
                return any(each.holds(part) for each in self.calling(name, end.seats))
            case core.ForEachSet(word, among, part) | core.ForSomeSet(word, among, part):
                in_game = filter(None, map(self.cards, among))
                met = [each.holds(part) for each in self.calling(word, in_game)]
                return all(met) if isinstance(claim, core.ForEachSet) else any(met)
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
                return bids.bids_for(self.end)[min(self.seats(seat))]
            case core.BidOf(member):
                bidders = [role for role, _ in self.end.table.mission.role_bids]
                return self.end.bids[bidders.index(member.role)]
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
        trick, seats = self.end.tricks[number - 1], len(self.end.seats)
        spellings = words_for(number, len(self.end.tricks))

        def between(count, least, most):
            least, most = (
                n if n is None or isinstance(n, int) else len(self.cards(n) & set(trick.cards))
                for n in (least, most)
            )
            return least <= count and (most is None or count <= most)

        match test:
            case core.WonBy(who):
                return trick.winner in self.seats(who)
            case core.LedBy(who):
                return trick.leader in self.seats(who)
            case core.WonWith(cards):
                return trick.won_with in self.cards(cards)
            case core.LedWith(cards):
                return trick.cards[0] in self.cards(cards)
            case core.EndedWith(cards):
                return trick.cards[seats - 1] in self.cards(cards)
            case core.PlayedBy(who, cards):
                theirs = {trick.cards[(seat - trick.leader) % seats] for seat in self.seats(who)}
                return bool(theirs & self.cards(cards))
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
        deck = set(self.end.table.deck)
        if cards == core.AllCards():
            return deck
        named, but = (
            {card for word in words for card in self.names.get(word, EVERY_WORD[word])}
            for words in (cards.words, cards.but)
        )
        return deck & named - but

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
