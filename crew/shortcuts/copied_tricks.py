"""The formula of one deal, made quickly: one `lean_trick` is stated, and its clauses are copied.

`Search` gives the set-up, any trick that has begun, and an exchange. Every later trick
has the same clauses under new numbers. The rules' own `Outcome` judges them all, or `task_cards` if
only a win is asked for and there are no goals.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, groupby
from typing import Any, TypeVar

from crew.constraints import Outcome, Search, State, Trick
from crew.constraints.sets import Cards, same, some, some_cards
from crew.constraints.state import Column
from crew.constraints.tricks import after_trick
from crew.logic import Cnf, Model, Term, Var
from crew.model.cards import Card
from crew.model.moves import Move, Play
from crew.model.record import Record
from crew.shortcuts.grounds import Grounds, among, of_search
from crew.shortcuts.lean_trick import any_trick, is_legal
from crew.shortcuts.suit_lengths import Suits, left_over, suit_counts
from crew.shortcuts.task_cards import tasks_are_done

_Key = TypeVar("_Key")
_Old = TypeVar("_Old")


class CopiedTricks:
    """Every legal way to go on from a record."""

    def __init__(self, record: Record, *, distress: bool = False) -> None:
        start, table = record.start, record.start.table
        cards_played = sum(isinstance(move, Play) for move in record.moves)
        begun = -(-cards_played // table.seats)
        exchange = table.mission.exchange_after
        horizon = min(max(begun, exchange + 1 if exchange else 0), table.tricks)
        self.head = head = Search.of(record, distress=distress, horizon=horizon)
        self.cnf = Cnf()
        self.require(chain((check.holds for check in head.constraints), head.facts))
        self._copies: list[_Copy] = []
        self._counted = self._by_cards = False
        if to_come := table.tricks - len(head.tricks):
            self._copies, end = copied(self.cnf, head.states[-1], to_come)
            self.require(left_over(map(len, start.hands), end))
        self._tricks = [*head.tricks, *(copy.trick for copy in self._copies)]

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.head.setup, self._tricks)

    def require_a_win(self) -> None:
        """Like requiring `outcome.won`, in fewer clauses if the mission has no goals."""
        self._by_cards = not self.head.table.goals
        wins = tasks_are_done(self.head.setup, self._tricks)
        self.require(wins if self._by_cards else [self.outcome.won])

    def require(self, terms: Iterable[Term]) -> None:
        """Add conditions to every later question."""
        for term in terms:
            self.cnf.add(term)

    def state_counts(self) -> None:
        """Add the facts of `suit_lengths`, which double the clauses and pay only on hard deals."""
        self.require(suit_counts(self.head.states[-1], [copy.suits for copy in self._copies]))
        self._counted = bool(self._copies)

    def grounds(self, *, only_legal: bool = False) -> Grounds:
        """What a "no" rests on now. Some also need the solutions to be `only_legal` lines."""
        return of_search(self.head) | among(
            {
                "copied tricks": bool(self._copies),
                "copied tricks are legal": bool(self._copies) and only_legal,
                "suit lengths": self._counted,
                "task cards": self._by_cards,
            }
        )

    def moves(self, model: Model) -> list[Move]:
        """The record's moves, and then those of a solution, to the end of the deal."""
        moves = list(self.head.record(model, played_on=True).moves)
        for copy in self._copies:
            moves += copy.moves(model)
        return moves


def copied(cnf: Cnf, first: State, tricks: int) -> tuple[list[_Copy], State]:
    """Add so many tricks from a state, and give the state after them. Its radios are not kept."""
    pattern, copies = _Pattern(first), []
    shape = pattern.before
    places = [cnf.literal(term) for term in _places(first, shape)]
    for _ in range(tricks):
        copies.append(_Copy(pattern, cnf, places))
        places = copies[-1].next_places
    cnf.clauses[:0] = chain.from_iterable(run for copy in copies for run in copy.clauses())
    end = _filled(shape, (_term(cnf, literal) for literal in places))
    return copies, replace(end, tricks_played=first.tricks_played + tricks)


class _Pattern:
    """The clauses of one trick, from any state with the same possible cards in each place."""

    def __init__(self, like: State) -> None:
        self.before = before = replace(
            like,
            hands=tuple(some_cards("held", s, among=hand) for s, hand in enumerate(like.hands)),
            leader=some("leads", size=len(like.hands)),
            columns=tuple(
                Column(some_cards("up", n, among={**up, **down}), some_cards("down", n, among=down))
                for n, (up, down) in enumerate(like.columns)
            ),
        )
        self.trick = trick = any_trick(before)
        self.suits = Suits.of(before, trick)
        cnf = Cnf()
        self.literals = {term: cnf.literal(term) for term in _places(before, before)}
        for term in is_legal(before, trick, self.suits):
            cnf.add(term)
        self.next_places = list(map(cnf.literal, _places(after_trick(before, trick), before)))
        sets: tuple[Mapping[Any, Term], ...] = (*trick.plays, trick.cards, trick.led, *self.suits)
        for term in chain(trick.winner, *(members.values() for members in sets)):
            self.literals[term] = cnf.literal(term)
        self.size, self.cards = cnf.size, {card: card for card in trick.cards}
        by_length = groupby(sorted(cnf.clauses, key=len), len)
        self.clauses = [(length, list(chain(*clauses))) for length, clauses in by_length]
        """The literals of all clauses of one length, end to end."""


class _Copy:
    """The pattern, added to a formula so that it starts from these literals.

    In the pattern, literal 1 is true and the next ones are the places of the state before it.
    """

    def __init__(self, pattern: _Pattern, cnf: Cnf, places: Sequence[int]) -> None:
        fresh = range(cnf.size + 1, cnf.size + pattern.size - len(places))
        numbers = [1, *places, *fresh]
        self._pattern = pattern
        self._renumbered = renumbered = [0, *numbers, *(-n for n in reversed(numbers))].__getitem__
        cnf.size += len(fresh)
        self.next_places = list(map(self._renumbered, pattern.next_places))

        terms: dict[int, Term] = {}

        def term(old: Term) -> Term:
            if (literal := pattern.literals[old]) not in terms:
                terms[literal] = _term(cnf, renumbered(literal))
            return terms[literal]

        old, suits = pattern.trick, pattern.suits
        plays = tuple({card: term(t) for card, t in cards.items()} for cards in old.plays)
        winner = tuple(map(term, old.winner))

        def wins(card: Card) -> Term:
            return same(winner, [own.get(card, False) for own in plays])

        self.trick = Trick(
            leader=tuple(map(term, old.leader)),
            plays=plays,
            cards=_Lazily(old.cards, term),
            led=_Lazily(old.led, term),
            best=_Lazily(pattern.cards, wins),
            winner=winner,
        )
        self.suits = Suits(self.trick.led, _Lazily(suits.holds, term), _Lazily(suits.plays, term))

    def clauses(self) -> Iterator[Iterator[Sequence[int]]]:
        for length, literals in self._pattern.clauses:
            yield zip(*[map(self._renumbered, literals)] * length, strict=True)

    def moves(self, model: Model) -> list[Move]:
        leader = [model[leads] for leads in self.trick.leader].index(True)
        in_turn = self.trick.plays[leader:] + self.trick.plays[:leader]
        return [Play(card) for cards in in_turn for card, played in cards.items() if model[played]]


class _Lazily(Mapping[_Key, Term]):
    """A set of the pattern in one copy. Most missions look at few, so terms are made on demand."""

    def __init__(self, members: Mapping[_Key, _Old], copied: Callable[[_Old], Term]) -> None:
        self._members, self._copied = members, copied

    def __getitem__(self, member: _Key) -> Term:
        return self._copied(self._members[member])

    def __contains__(self, member: object) -> bool:
        return member in self._members

    def __iter__(self) -> Iterator[_Key]:
        return iter(self._members)

    def __len__(self) -> int:
        return len(self._members)


def _places(state: State, shape: State) -> Iterator[Term]:
    """All that a trick depends on, hands first, in the order and with the cards of `shape`."""
    pairs = zip(chain(state.hands, *state.columns), chain(shape.hands, *shape.columns), strict=True)
    for cards, possible in pairs:
        yield from (cards.get(card, False) for card in possible)
    yield from state.leader


def _filled(shape: State, places: Iterator[Term]) -> State:
    """The state whose `_places` these are."""

    def cards(possible: Cards) -> Cards:
        return {card: next(places) for card in possible}

    hands = tuple(map(cards, shape.hands))
    columns = tuple(Column(*map(cards, column)) for column in shape.columns)
    return replace(shape, hands=hands, columns=columns, leader=tuple(places))


def _term(cnf: Cnf, literal: int) -> Term:
    """A variable that stands for a literal of these clauses."""
    name = str(literal)
    cnf.variables[name] = literal
    return Var(name)
