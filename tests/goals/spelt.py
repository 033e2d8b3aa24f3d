"""What the keys of a goal mean over a finished deal, from the manual's page on mission files.

It reads a file's own data, and knows nothing of the core of goals.
"""

import operator
import re
from dataclasses import dataclass, field, replace
from itertools import groupby

from tests.goals.deals import Deal
from tests.goals.plain import words_for

COMPARE = {
    "exactly": operator.eq,
    "as_many_as": operator.eq,
    "at_least": operator.ge,
    "at_most": operator.le,
    "more_than": operator.gt,
    "fewer_than": operator.lt,
}
SUITS = {"pink": "P", "blue": "B", "green": "G", "yellow": "Y", "rockets": "R"}
NUMBERS = {
    "colours": range(1, 10),
    "odd": range(1, 10, 2),
    "even": range(2, 10, 2),
    **{f"{n}s": [n] for n in range(1, 10)},
    **{f"{m}-{n}": range(m, n + 1) for n in range(1, 10) for m in range(1, n)},
}


def holds(goal, deal, bidding=None):
    """`bidding` is the mission's `bids`."""
    last = len(deal.tricks)
    if "until" in goal:
        last = max(deal.trick_of(task.card) for task in deal.tasks)
    return _Reading(deal, bidding, range(1, last + 1)).holds(goal, {})


def _list(value):
    return value if isinstance(value, list) else [value]


@dataclass
class _Reading:
    """Only the tricks with these `numbers` count, and `that` is what "that ..." stands for."""

    deal: Deal
    bidding: object
    numbers: range
    that: dict = field(default_factory=dict)

    def own(self, value):
        """A value for this crew."""
        return (
            value[str(len(self.deal.seats))] if isinstance(value, dict) and "3" in value else value
        )

    def holds(self, keys, beside):
        keys = {key: self.own(value) for key, value in keys.items()}

        def among(joined, readings, **changed):
            rest = {key: value for key, value in (keys | changed).items() if value is not None}
            return joined(each.holds(rest, beside) for each in readings)

        if keys.get("winner") in ("each", "each-owner"):
            owners = {task.owner for task in self.deal.tasks}
            seats = self.deal.seats if keys["winner"] == "each" else owners
            return among(all, self.choosing("player", seats), winner="that player")
        for key, joined in ("for_each", all), ("for_some", any):
            if kinds := _list(keys.get(key, [])):
                return among(joined, self.choosing(kinds[0]), **{key: kinds[1:]})
        for key, joined in ("in_every", all), ("in_some", any):
            if key in keys:
                return among(joined, self.runs(keys[key]), **{key: None})
        for key, joined in ("all_of", all), ("any_of", any):
            if key in keys:
                shared = {k: value for k, value in (beside | keys).items() if k != key}
                return joined(self.holds(part, shared) for part in keys[key])
        return self.is_met(beside | keys)

    def choosing(self, kind, among=None):
        sets = {"colour": [*SUITS][:4], "number": [f"{n}s" for n in range(1, 10)]}
        among = among or (filter(self.cards, sets[kind]) if kind in sets else self.deal.seats)
        return [replace(self, that=self.that | {f"that {kind}": each}) for each in among]

    def runs(self, length):
        firsts = range(1, max(len(self.deal.tricks) - length, 0) + 2)
        return [
            replace(self, numbers=[n for n in self.numbers if 0 <= n - first < length])
            for first in firsts
        ]

    def so_far(self):
        return [replace(self, numbers=range(1, number + 1)) for number in self.numbers]

    def is_met(self, keys):
        if "win_in_order" in keys:
            listed = [card for card in keys["win_in_order"] if self.cards(card)]
            theirs = (
                t for t in self.deal.tricks if t.winner in self.seats(keys.get("winner", "crew"))
            )
            return listed == [t.won_with for t in theirs if t.won_with in listed]
        if "max_lead" in keys:
            keys = keys | {"count": "cards" if "of" in keys else "tricks"}
            counts = (
                [now.count(keys | {"winner": s}) for s in now.deal.seats] for now in self.so_far()
            )
            return all(max(each) - min(each) <= keys["max_lead"] for each in counts)
        return all(
            compare(now.count(keys), bound)
            for now in (self.so_far() if keys.get("always") else [self])
            for key, compare in COMPARE.items()
            if key in keys
            for bound in now.bounds(keys[key], keys)
        )

    def bounds(self, bound, keys):
        if isinstance(bound, dict):
            other = keys | {key: self.own(value) for key, value in bound.items()}
            winners = [other.get("winner", "crew")]
            if winners == ["each other"]:
                winners = self.seats("crew") - self.seats(keys["winner"])
            return [self.count(other | {"winner": s}) + other.get("plus", 0) for s in winners]
        if bound == "all":
            cards = keys.get("of", "any") if keys["count"] == "cards" else keys["won_with"]
            return [len(self.cards(cards))]
        if bound != "bid":
            return [bound]
        if isinstance(self.bidding, dict):
            return [self.deal.bids[[*self.bidding].index(keys["winner"])][1]]
        (seat,) = self.seats(keys["winner"])
        return [dict(self.deal.bids)[(seat - (self.bidding != "own")) % len(self.deal.seats)]]

    def count(self, keys):
        passing = [all(self.passes(*pair, n) for pair in keys.items()) for n in self.numbers]
        if keys["count"] == "tricks-in-a-row":
            return max(sum(run) for _, run in groupby(passing))
        if keys["count"] == "tricks":
            return sum(passing)
        tricks = (
            self.deal.tricks[n - 1]
            for n, passes in zip(self.numbers, passing, strict=True)
            if passes
        )
        return sum(len(self.cards(keys.get("of", "any")) & {*trick.cards}) for trick in tricks)

    def passes(self, key, value, number):
        trick, seats = self.deal.tricks[number - 1], len(self.deal.seats)

        def held(cards):
            return cards if isinstance(cards, int) else len(self.cards(cards) & {*trick.cards})

        def within(count, bounds):
            compared = [COMPARE[k](count, held(self.own(bounds[k]))) for k in bounds if k != "of"]
            return all(compared) if compared else count > 0

        def played(who):
            return {trick.cards[(seat - trick.leader) % seats] for seat in self.seats(who)}

        match key:
            case "winner" | "led_by":
                return (trick.winner if key == "winner" else trick.leader) in self.seats(value)
            case "won_with":
                return trick.won_with in self.cards(value)
            case "led_with" | "ended_with":
                return trick.cards[0 if key == "led_with" else -1] in self.cards(value)
            case "played":
                return all(played(who) & self.cards(cards) for who, cards in value.items())
            case "containing" if isinstance(_list(value)[0], dict):
                return all(within(held(each["of"]), each) for each in _list(value))
            case "containing":
                return held(value) > 0
            case "every_card":
                return held(value) == seats
            case "sum":
                total = sum(card.rank for card in trick.cards if card[0] != "R")
                return within(total, value if isinstance(value, dict) else {"exactly": value})
            case "at" | "not_at":
                words = words_for(number, len(self.deal.tricks))
                words |= {f"{m}-{n}" for m in range(1, number + 1) for n in range(number, 14)}
                words |= {"first"} if number == 1 else set()
                return words.isdisjoint(_list(value)) == (key == "not_at")
        return True

    def seats(self, who):
        if who == "crew":
            return {*self.deal.seats}
        if isinstance(who, str) and who.startswith("not "):
            return self.seats("crew") - self.seats(who[4:])
        return {({"commander": self.deal.commander} | self.deal.roles | self.that).get(who, who)}

    def cards(self, text):
        if isinstance(text, list):
            return set().union(*map(self.cards, text))
        if text.startswith("task"):
            return {
                task.card for task in self.deal.tasks if text in ("tasks", f"task {task.token}")
            }
        if split := re.fullmatch("(?:(.*) but )?not (.*)", text):
            return self.cards(split[1] or "any") - self.cards(split[2])
        words = [self.that.get(word, word) for word in text.split(" or ")]
        return {
            card
            for card in frozenset().union(*self.deal.hands)
            for word in words
            if word in ("any", card)
            or card[0] == SUITS.get(word)
            or (card[0] != "R" and card.rank in NUMBERS.get(word, ()))
        }
