"""Solving a deal: copied tricks."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, permutations, product
from typing import Any, NamedTuple

from crew.constraints import State, Trick, obeyed
from crew.constraints.state import BySeat
from crew.constraints.tricks import after_trick, trick_checks, trick_of
from crew.logic import Cnf, Term, Var, all_of, and_, any_of, exactly, iff, not_, or_
from crew.logic.cnf import TRUE
from crew.logic.terms import And, Or
from crew.model.table import Table
from crew.shortcuts import copied_tricks, lean_trick
from crew.shortcuts.copied_tricks import copied
from crew.shortcuts.suit_lengths import Suits
from proofs.fault import miswritten
from proofs.free import free_cards, free_state
from proofs.shortcuts.known_deal import known_deal
from proofs.tables import CHALLENGE, FIVE, FOUR, JARVIS, JARVIS_CHALLENGE, THREE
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
    """The product's clauses for some tricks from a state, read back as terms.

    Its variables for the cards played take their values from `plays`, and those that stand for
    conjunctions or for counts become these. Those for the led suit and the winner take the values
    that some tricks have `decided`. Any other variable is left open.
    """

    def __init__(
        self, first: State, plays: Sequence[BySeat], decided: Sequence[Trick] = ()
    ) -> None:
        self._cnf = cnf = Cnf()
        for term in chain(first.leader, *(c.values() for c in chain(first.hands, *first.columns))):
            cnf.literal(term)
        self._values: dict[int, Term] = {TRUE: True}
        self._values |= {number: Var(name) for name, number in cnf.variables.items()}
        copies, end = copied(cnf, first, len(plays))
        self.line = _Line([copy.trick for copy in copies], [copy.suits for copy in copies], end)
        later = Var("stated later")
        self._values[cnf.literal(later)] = later
        for copy, by_seat in zip(copies, plays, strict=True):
            for own, cards in zip(copy.trick.plays, by_seat, strict=True):
                for card, term in own.items():
                    self._values.setdefault(cnf.literal(term), cards[card])
        for ours, theirs in zip(self.line.tricks, decided, strict=False):
            led = ((term, theirs.led.get(suit, False)) for suit, term in ours.led.items())
            for term, value in chain(led, zip(ours.winner, theirs.winner, strict=True)):
                self._values.setdefault(cnf.literal(term), value)
        self.hold = all_of(any_of(map(self._value, sorted(c))) for c in self._without_gates())

    def value(self, term: Term) -> Term:
        """A winning card is a conjunction of the copy's variables, or a choice of those."""
        if isinstance(term, And | Or):
            return (all_of if isinstance(term, And) else any_of)(map(self.value, term.terms))
        return self._value(self._cnf.literal(term))

    def give(self, line: _Line) -> Term:
        """The copies' tricks and last state are those of this line."""
        return all_of(
            iff(self.value(ours.get(member, False)), theirs.get(member, False))
            for ours, theirs in zip(self.line.sets(), line.sets(), strict=True)
            for member in dict.fromkeys([*ours, *theirs])
        )

    def _without_gates(self) -> Iterable[frozenset[int]]:
        """Clauses that say just "x is a and b", of earlier variables, give x its value and go.

        The four of a step in a count imply "x is a, or b and c". They give x that value, and stay.
        """
        clauses = dict.fromkeys(map(frozenset, self._cnf.clauses))
        implying = defaultdict[int, list[int]](list)
        for earlier, later in (sorted(clause, key=abs) for clause in clauses if len(clause) == 2):
            implying[later].append(-earlier)
        for clause in sorted(clauses, key=lambda clause: max(map(abs, clause))):
            *others, gate = sorted(clause, key=abs)
            converse = [frozenset([-gate, -other]) for other in others]
            is_new = gate > 0 and gate not in self._values and -gate not in clause
            if is_new and others and all(each in clauses for each in converse):
                self._values[gate] = all_of([self._value(-other) for other in others])
                for each in clause, *converse:
                    del clauses[each]
            elif is_new and len(others) == 2:
                for a, (b, c) in product(implying[gate], permutations(-n for n in others)):
                    if {frozenset([-gate, b]), frozenset([-gate, a, c])} <= clauses.keys():
                        self._values[gate] = or_(self._value(a), and_(*map(self._value, (b, c))))
        return clauses

    def _value(self, literal: int) -> Term:
        value = self._values.setdefault(abs(literal), Var(f"variable({abs(literal)})"))
        return value if literal > 0 else not_(value)


def _starts(table: Table) -> Iterator[tuple[str, State, list[BySeat]]]:
    """States, and any cards for each trick that is copied from there."""
    plays = [free_cards(table, "plays", number) for number in (1, 2)]
    yield "a known deal", known_deal(table), plays
    yield "a known deal with distress", known_deal(table, distress=True), plays[:1]
    yield "any state", free_state(table), plays[:1]


_TABLES = CHALLENGE, JARVIS, THREE, FOUR, FIVE, JARVIS_CHALLENGE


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
        "copies-let-no-rocket-trump": miswritten(
            lean_trick._wins_only_unbeaten,
            "if suit != ROCKET:",
            "if suit:",
            "A rocket wins only where rockets are led.",
        ),
        "copies-never-lead-rockets": miswritten(
            lean_trick.is_legal,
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
    card possible in any hand and JARVIS last. That a trick has one winner and one led suit is taken
    from its own theorem. A known deal has the same rules, made into clauses and renumbered by the
    same code, with the cards that a seat cannot hold left out. That this changes nothing is proved
    only for one shuffled deal of each crew: for its first two tricks, and for the first after any
    distress signal.
    """
    for name, first, plays in _starts(table):
        line, legal = _plainly(first, plays)
        clauses = _Clauses(first, plays, line.tricks)
        yield Case([legal], and_(clauses.hold, clauses.give(line)), name)


@theorem(
    at=_TABLES,
    faulty={
        "copies-skip-a-check": miswritten(
            lean_trick.is_legal,
            "trick_checks(before, trick)",
            "trick_checks(before, trick)[:-1]",
            "The last seat need not follow suit.",
        ),
        "copies-overlook-the-next-rank": miswritten(
            lean_trick._wins_only_unbeaten,
            "rival.rank >= card.rank",
            "rival.rank > card.rank + 1",
            "A card may win against the one just above it.",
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
    for name, first, plays in _starts(table):
        clauses = _Clauses(first, plays)
        played = (
            tuple({card: clauses.value(term) for card, term in own.items()} for own in trick.plays)
            for trick in clauses.line.tricks
        )
        line, legal = _plainly(first, played)
        yield Case([clauses.hold], and_(legal, clauses.give(line)), name)
