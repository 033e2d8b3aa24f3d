"""Obligations that say that the two sides agree, and how a counterexample is told."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from types import SimpleNamespace
from typing import Any, Final, NamedTuple

from crew import engine
from crew.constraints import Check, obeyed
from crew.engine import answers, attempt, steps
from crew.engine.state import Step
from crew.logic import Model, Term, all_of, and_, any_of, iff, implies, not_
from crew.model.errors import IllegalMove
from proofs.equivalence.positions import STEP_AFTER, Parts
from proofs.equivalence.telling import in_words, position_lines
from proofs.evaluator import Evaluator
from proofs.evaluator.operations import contains, equal, guards_by_value
from proofs.evaluator.values import (
    Either,
    Fields,
    Items,
    Raised,
    Sum,
    Unreadable,
    Value,
    choose,
    collection,
    fields_of,
    kind_of,
    value_in,
    ways_of,
)
from proofs.theorem import Case, Cases


class _Claim(NamedTuple):
    holds: Term
    shown: Mapping[str, Value]
    otherwise: str
    """What to say if it fails, with a pair of braces for each of the `parts`."""
    parts: Sequence[Value]


class Agreement:
    """One obligation in the making: calls of the reference, and what they must come to."""

    def __init__(
        self,
        assuming: Mapping[Any, Callable[..., Value]] | None = None,
        sides: str = "{} in the reference, {} in the constraints",
    ) -> None:
        self.evaluator, self._sides = Evaluator(assuming), sides
        self._claims: list[_Claim] = []
        self._doubts: list[_Claim] = []
        self._lost_track: list[Term] = []
        self._shown: dict[str, Value] = {}
        self._examples: list[Term] = []
        self._legal: list[Term] = []
        self._lifelike: list[Term] = []

    def show(self, **things: Value) -> None:
        """What a counterexample to the claims from here on should print."""
        self._shown = {**self._shown, **things}

    def result(self, function: Any, *arguments: Value, when: Term = True) -> Value:
        """What a function of the reference returns. It must raise nothing."""
        return self.outcome(function, *arguments, when=when, refusals=False)[0]

    def outcome(
        self, function: Any, *arguments: Value, when: Term = True, refusals: bool = True
    ) -> tuple[Value, Term, Value]:
        """What a function returns, when it refuses a move instead, and its refusal."""
        returned, refused = [], []
        for guard, way in ways_of(self.evaluator.call(function, *arguments)):
            if not isinstance(way, Raised):
                returned.append((guard, way))
                continue
            errors = [(and_(guard, inner), error) for inner, error in ways_of(way.error)]
            for there, error in errors:
                if refusals and kind_of(error) is IllegalMove:
                    refused.append((there, error))
                elif beyond := _beyond_the_proof(error):
                    self._lost_track.append(and_(when, there))
                    self._doubt(and_(when, there), beyond)
                else:
                    self._claim(not_(and_(when, there)), "The reference stops with {}", error)
            if (
                not (returned or refused)
                and guard is True
                and (beyond := _beyond_the_proof(way.error))
            ):
                raise beyond
        return choose(returned), any_of(guard for guard, _ in refused), choose(refused)

    def same(self, what: str, reference: Value, constraints: Value, when: Term = True) -> None:
        sentence = f"{what}: {self._sides}."
        try:
            self._claim(
                implies(when, alike(reference, constraints)), sentence, reference, constraints
            )
        except Unreadable as error:
            self._doubt(when, error)

    def holds(self, what: str, term: Term, when: Term = True) -> None:
        self._claim(implies(when, term), f"It is not so that {what}.")

    def cites(self, rule: Value, checks: Iterable[Check], when: Term) -> None:
        """The clause that the reference names is one that the constraints find broken."""
        broken = broken_clauses(checks)
        sentence = "The reference cites {}, and the constraints find broken: {}."
        self._claim(implies(when, contains(broken, rule)), sentence, rule, broken)

    def same_state(
        self, reference: Value, constraints: Mapping[str, Value], when: Term = True
    ) -> None:
        for _, way in ways_of(reference):
            for name, part in constraints.items():
                self.same(f"The {name} afterwards", fields_of(way)[name], part, when)

    def move(self, state: Value, move: Value, checks: Sequence[Check], after: Parts) -> Term:
        """A move is legal on both sides or on neither, and changes just these parts of the state.

        It gives the condition under which the move is legal.
        """
        self.show(position=state, move=move)
        legal, (then, refused, refusal) = obeyed(checks), self.outcome(engine.apply, state, move)
        broken = broken_clauses(checks)
        sentence = "The reference allows the move, and the constraints find broken: {}."
        self._claim(any_of([refused, legal]), sentence, broken)
        sentence = "The constraints allow the move, and the reference says: {}"
        self._claim(not_(and_(refused, legal)), sentence, refusal)
        self.cites(self.evaluator.attribute(refusal, "rule"), checks, and_(refused, not_(legal)))
        after = {"step": STEP_AFTER.get(kind_of(ways_of(move)[0][1])), **after}
        self.same_state(then, {**fields_of(state), **after}, and_(legal, not_(refused)))
        self._legal.append(legal)
        return legal

    def is_listed(self, state: Value, step: Step, move: Value, when: Term) -> None:
        """`legal_moves` tries the move. It keeps those that `apply` accepts."""
        tried = self.result(attempt._worth_trying, state, step)
        self.holds("the reference lists this legal move", contains(tried, move), when)

    def has_the_turn(self, state: Value, seat: Value, when: Term = True) -> None:
        self.same("Whose turn it is", self.result(engine.turn, state, when=when), seat, when)

    def prefer(self, *lifelike: Term) -> None:
        """What a counterexample should meet if it can, though the proof has no need of it."""
        self._lifelike += lifelike

    def possible(self, *examples: Term) -> None:
        self._examples += examples

    def case(self, given: Iterable[Term], name: str = "", sums: bool = False) -> Case:
        then = all_of(claim.holds for claim in (*self._claims, *self._doubts))
        sure = any_of([*self._lost_track, all_of(claim.holds for claim in self._claims)])
        examples = [*self._examples, *[any_of(self._legal)] * bool(self._legal)] or [True]
        read = frozenset(self.evaluator.read)
        return Case(
            list(given), then, name, examples, sums, self._position, read, sure, self._lifelike
        )

    def cases(
        self,
        given: Sequence[Term],
        name: str,
        seeing: Sequence[Term],
        and_then: Sequence[Term],
        sums: bool = False,
    ) -> Cases:
        """The same in two steps, for facts that a solver is slow to see by itself.

        The second step has these facts, and of the premises only those in `and_then`.
        """
        case = self.case([*and_then, *seeing], name, sums)
        if (facts := all_of(seeing)) is not True:
            yield Case(
                [*given, *and_then],
                facts,
                f"{name} first".strip(),
                position=partial(_told, self._shown),
            )
        yield case

    def _claim(self, holds: Term, sentence: str, *parts: Value) -> None:
        self._claims.append(_Claim(holds, self._shown, sentence, parts))

    def _doubt(self, when: Term, error: Unreadable) -> None:
        self._doubts.append(
            _Claim(not_(when), self._shown, "It cannot be followed: {}", [str(error)])
        )

    def _position(self, model: Model) -> Iterator[str]:
        claims = self._claims * (not model[any_of(self._lost_track)])
        claim = next(claim for claim in (*claims, *self._doubts) if not model[claim.holds])
        yield from _told(claim.shown or self._shown, model)
        yield claim.otherwise.format(*(in_words(value_in(model, part)) for part in claim.parts))


def broken_clauses(checks: Iterable[Check]) -> Value:
    """The list of the clauses whose checks fail."""
    return collection(list, ((not_(holds), clause) for clause, holds in checks))


def _told(shown: Mapping[str, Value], model: Model) -> Iterator[str]:
    for name, thing in shown.items():
        yield from position_lines(name, value_in(model, thing))


def alike(one: Value, other: Value) -> Term:
    """Enough for two values to be equal, said bit by bit, which a solver sees far sooner."""
    match one, other:
        case _ if one is other:
            return True
        case Either(a), Either(b) if all(isinstance(w, int | str | None) for _, w in (*a, *b)):
            own, theirs = guards_by_value(a), guards_by_value(b)
            return all_of(iff(own.get(w, False), theirs.get(w, False)) for w in own | theirs)
        case Sum(m, a), Sum(n, b) if m == n and list(a.values()) == list(b.values()):
            return all_of(map(iff, a, b))
        case Fields(), Fields() if one.kind is other.kind:
            return all_of(map(alike, one.fields.values(), other.fields.values()))
        case Items(_, a), Items(_, b) if one.kind is other.kind is tuple and len(a) == len(b):
            pairs = zip(a, b, strict=True)
            return all_of(and_(equal(g, h), implies(g, alike(x, y))) for (g, x), (h, y) in pairs)
    return equal(one, other)


def in_step(step: Step) -> dict[Any, Callable[..., Value]]:
    """A move's theorem takes it that its step is the open one. `order` proves when that is."""
    return {steps.require: lambda *_: None, steps.open_steps: lambda _: [step]}


WITHOUT_ANSWERS: Final = {answers.answers: lambda _: ()}
"""Answers are listed beside other moves, and have a theorem of their own."""


def _beyond_the_proof(error: Value) -> Unreadable | None:
    """An error that the reference itself would not raise."""
    if isinstance(error, AttributeError) and isinstance(error.obj, SimpleNamespace):
        return Unreadable(f"it reads {error.name}, which this proof leaves out")
    return error if isinstance(error, Unreadable) else None
