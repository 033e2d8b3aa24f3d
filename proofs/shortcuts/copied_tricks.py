"""Solving a deal: copied tricks."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple

from crew.constraints import State, Trick, obeyed
from crew.constraints.state import BySeat
from crew.constraints.tricks import after_trick, trick_checks, trick_of
from crew.logic import Cnf, Term, Var, all_of, any_of, exactly, iff, not_
from crew.logic.cnf import TRUE
from crew.model.table import Table
from crew.shortcuts import copied_tricks
from crew.shortcuts.copied_tricks import copied
from crew.shortcuts.suit_lengths import Suits
from proofs.fault import miswritten
from proofs.free import free_cards, free_state
from proofs.shortcuts.known_deals import known_deals
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, THREE
from proofs.theorem import Case, Cases, theorem

_Copy, _Pattern = copied_tricks._Copy, copied_tricks._Pattern


class _Line(NamedTuple):
    """Some tricks, and the state after them."""

    tricks: Sequence[Trick]
    suits: Sequence[Suits]
    end: State

    def sets(self) -> Iterator[Mapping[Any, Term]]:
        """All that the verdict, the counts and a later trick can read."""
        for trick, suits in zip(self.tricks, self.suits, strict=True):
            yield from (*trick.plays, trick.cards, trick.best)
            yield trick.led
            yield from suits
            yield from (dict(enumerate(seat)) for seat in (trick.leader, trick.winner))
        yield from chain(self.end.hands, *self.end.columns)
        yield dict(enumerate(self.end.leader))
        yield {self.end.tricks_played: True}


def _plainly(state: State, plays: Iterable[BySeat]) -> tuple[_Line, Term]:
    """The line of the constraints with these cards, and that it is legal and has the facts."""
    tricks, suits, legal = [], [], []
    for cards in plays:
        tricks.append(trick := trick_of(state.leader, cards))
        suits.append(Suits.of(state, trick))
        legal.append(obeyed(trick_checks(state, trick)))
        legal += [exactly(trick.winner, 1), exactly(trick.led.values(), 1)]
        state = after_trick(state, trick)
    return _Line(tricks, suits, state), all_of(legal)


class _Clauses:
    """The product's clauses for some tricks from a state, read back as terms."""

    def __init__(self, first: State, tricks: int) -> None:
        self._cnf = cnf = Cnf()
        for term in chain(first.leader, *(c.values() for c in chain(first.hands, *first.columns))):
            cnf.literal(term)
        self._values: dict[int, Term] = {n: Var(name) for name, n in cnf.variables.items()}
        self._values[TRUE] = True
        copies, end = copied(cnf, first, tricks)
        self.line = _Line([copy.trick for copy in copies], [copy.suits for copy in copies], end)
        later = Var("stated later")
        self._values[cnf.literal(later)] = later

    def leave_open(self) -> None:
        """Let the copies' variables have any values."""
        for number in range(1, self._cnf.size + 1):
            self._values.setdefault(number, Var(f"variable({number})"))

    def choose(self, plays: Iterable[BySeat]) -> None:
        """Play these cards. Any other variable holds only if earlier ones force it to."""
        for trick, by_seat in zip(self.line.tricks, plays, strict=True):
            for own, cards in zip(trick.plays, by_seat, strict=True):
                for card, term in own.items():
                    self._values.setdefault(self._cnf.literal(term), cards[card])
        forcing: dict[int, list[Sequence[int]]] = {}
        for clause in self._cnf.clauses:
            forcing.setdefault(max(clause, key=abs), []).append(clause)
        for number in range(1, self._cnf.size + 1):
            others = ([n for n in clause if abs(n) != number] for clause in forcing.get(number, ()))
            if number not in self._values:
                forced = (all_of(self._value(-n) for n in rest) for rest in others)
                self._values[number] = any_of(forced)

    def hold(self) -> Term:
        return all_of(any_of(map(self._value, clause)) for clause in self._cnf.clauses)

    def value(self, term: Term) -> Term:
        return self._value(self._cnf.literal(term))

    def give(self, line: _Line) -> Term:
        """The copies' tricks and last state are those of this line."""
        return all_of(
            iff(self.value(ours.get(member, False)), theirs.get(member, False))
            for ours, theirs in zip(self.line.sets(), line.sets(), strict=True)
            for member in dict.fromkeys([*ours, *theirs])
        )

    def _value(self, literal: int) -> Term:
        return self._values[literal] if literal > 0 else not_(self._values[-literal])


def _starts(table: Table) -> Iterator[tuple[str, State, int]]:
    """States, and how many tricks to copy from each."""
    yield from ((name, state, 2) for name, state in known_deals(table).items())
    yield "any state", free_state(table), 1


_TABLES = CHALLENGE, JARVIS, THREE, FOUR, FIVE


@theorem(
    at=_TABLES,
    faulty={
        "copies-share-their-variables": miswritten(
            _Copy.__init__,
            "cnf.size += len(fresh)",
            "cnf.size += len(fresh) - 1",
            "A copy's last variable is given out again.",
        ),
        "copies-all-start-alike": miswritten(
            copied,
            "places = copies[-1].next_places",
            "pass",
            "Every copy starts from the first state.",
        ),
        "copies-lose-their-signs": miswritten(
            _Copy.__init__,
            "(-n for n in reversed(numbers))",
            "(-abs(n) for n in reversed(numbers))",
            "A place that is the opposite of a variable is negated wrongly.",
        ),
        "copies-turn-no-card-up": miswritten(
            _Pattern.__init__,
            "among={**up, **down}",
            "among=up",
            "JARVIS's face-down cards have no place among the face-up ones.",
        ),
        "copies-flatten-too-much": miswritten(
            copied_tricks._flatten,
            "if isinstance(each, And)",
            'if hasattr(each, "terms")',
            'An "or" inside an "and" is read as another "and".',
        ),
        "copies-never-lead-rockets": miswritten(
            _Pattern.__init__,
            "exactly(trick.led.values(), 1)",
            'exactly((t for s, t in trick.led.items() if s != "rocket"), 1)',
            "The solver is told that a colour is led.",
        ),
    },
)
def copied_clauses_allow_every_legal_trick(table: Table) -> Cases:
    """Whatever legal trick is played, the copied clauses can be met with its cards, and then give
    its led suit, winner and winning card, and the next hands and leader.

    The clauses are those that the solver gets. It is proved for one trick from any state, with any
    card possible in any hand, and for two in a row from one known deal of each crew, with and
    without the distress signal. That a trick has one winner and one led suit is taken from its own
    theorem. Another known deal has the same rules, made into clauses and renumbered by the same
    code, with the cards that a seat cannot hold left out. That this changes nothing is proved only
    for the deals named.
    """
    for name, first, tricks in _starts(table):
        plays = [free_cards(table, "plays", number) for number in range(tricks)]
        line, legal = _plainly(first, plays)
        clauses = _Clauses(first, tricks)
        clauses.choose(plays)
        yield Case([legal], all_of([clauses.hold(), clauses.give(line)]), name)


@theorem(
    at=_TABLES,
    faulty={
        "copies-skip-a-check": miswritten(
            _Pattern.__init__,
            "trick_checks(before, trick)]",
            "trick_checks(before, trick)[:-1]]",
            "The last seat need not follow suit.",
        ),
        "copies-skip-long-clauses": miswritten(
            _Copy.clauses,
            "in self._pattern.clauses",
            "in self._pattern.clauses[:-1]",
            "The longest clauses are not copied.",
        ),
    },
)
def copied_clauses_allow_only_legal_tricks(table: Table) -> Cases:
    """Whatever meets the copied clauses is a legal trick, with the led suit, winner, winning card,
    next hands and next leader that the rules give it.

    It covers the same states as `copied_clauses_allow_every_legal_trick`. The reference replays
    every win, but not the plays which show that no smaller set of demands clashes.
    """
    for name, first, tricks in _starts(table):
        clauses = _Clauses(first, tricks)
        clauses.leave_open()
        plays = (
            tuple({card: clauses.value(term) for card, term in own.items()} for own in trick.plays)
            for trick in clauses.line.tricks
        )
        line, legal = _plainly(first, plays)
        yield Case([clauses.hold()], all_of([legal, clauses.give(line)]), name)
