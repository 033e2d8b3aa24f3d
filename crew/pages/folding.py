"""Roll a solver's term up into a short formula that means the same.

A term spells out every trick, seat and card. Parts that are alike but for such an index become
one part under "for every", "for some" or "the number of".
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import permutations
from typing import Final, Literal, NamedTuple, TypeAlias

from crew.logic import Term
from crew.logic.terms import And, Between, Node, Not, Or, Var
from crew.model.cards import DECK, SUITS

Value: TypeAlias = "int | str | tuple[Value, ...]"
Op: TypeAlias = Literal[
    "fact", "not", "implies", "iff", "and", "or", "plus", "every", "some", "number", "within"
]

_QUANTIFIER: Final[dict[Op, Op]] = {"and": "every", "or": "some", "plus": "number"}
_SUIT_OF: Final = {frozenset(c for c in DECK if c.suit == suit): suit for suit in SUITS}
_MOST_LISTED: Final = 6


class Index(NamedTuple):
    """A quantifier's variable, plus an offset. `level` is the depth of quantifiers inside it."""

    level: int
    place: int
    offset: int = 0


class Slot(NamedTuple):
    """A number, a card or a set. `sort` is the letter for a variable that stands in its place."""

    sort: str
    value: Value | Index


class Formula(NamedTuple):
    """A fact about its slots, a connective, a quantifier, or a comparison.

    A quantifier has a letter in `name` for each of its variables, and its range in `slots`: the
    first and the last number, or one set. A suit stands for the set of its cards. `within` says
    that its first part less its second lies between its slots; `name` says which bounds bind.
    """

    op: Op
    name: str = ""
    slots: tuple[Slot, ...] = ()
    parts: tuple[Formula, ...] = ()
    level: int = 0


def folded(term: Term, sorts: Mapping[str, Sequence[str]]) -> Formula:
    """The term as a formula. `sorts` gives the letters for the arguments of each kind of fact."""
    if isinstance(term, bool):
        return Formula("fact", "true" if term else "false")
    done: dict[Node, Formula] = {}

    def fold(node: Node) -> Formula:
        if node not in done:
            done[node] = build(node)
        return done[node]

    def build(node: Node) -> Formula:
        match node:
            case Var():
                return _fact(node.name, sorts)
            case Not():
                return _negated(fold(node.term))
            case Or(terms=[Not() as premise, conclusion]):
                return Formula("implies", parts=(fold(premise.term), fold(conclusion)))
            case And() | Or():
                op: Op = "and" if isinstance(node, And) else "or"
                ways = (node.terms, list(_flattened(node)))
                return min((_joined(op, list(map(fold, way))) for way in ways), key=size)
            case Between():
                added = [fold(t) for t in node.terms if not isinstance(t, Not)]
                negated = [t for t in node.terms if isinstance(t, Not)]
                if not added:
                    added, negated = list(map(fold, negated)), []
                sums = _joined("plus", added), _joined("plus", [fold(t.term) for t in negated])
                bounds = {"≥": node.least, "≤": node.most}
                loose = {"≥": 0, "≤": len(node.terms)}
                signs = "".join(sign for sign in bounds if bounds[sign] != loose[sign])
                slots = tuple(Slot("n", bounds[sign] - len(negated)) for sign in signs)
                return Formula("within", signs, slots, sums)
        raise TypeError(f"not a term: {node!r}")

    return fold(term)


def size(formula: Formula) -> int:
    return 1 + sum(map(size, formula.parts))


def _fact(name: str, sorts: Mapping[str, Sequence[str]]) -> Formula:
    head, _, rest = name.partition("(")
    words = rest.removesuffix(")").split(", ") if rest else []
    letters = sorts.get(head, "")
    letters = letters if len(letters) == len(words) else "i" * len(words)
    values = (int(word) if word.isdecimal() else word for word in words)
    return Formula("fact", head, tuple(map(Slot, letters, values)))


def _flattened(node: And | Or) -> Iterator[Node]:
    for part in node.terms:
        if isinstance(part, And | Or) and type(part) is type(node):
            yield from _flattened(part)
        else:
            yield part


def _negated(formula: Formula) -> Formula:
    match formula:
        case Formula("within", "≥", [Slot(sort, int(least))]):
            return formula._replace(name="≤", slots=(Slot(sort, least - 1),))
    return Formula("not", parts=(formula,))


def _joined(op: Op, parts: Sequence[Formula]) -> Formula:
    match op, parts:
        case "and", [Formula("implies") as a, Formula("implies") as b] if a.parts == b.parts[::-1]:
            return a._replace(op="iff")
        case "and", [Formula("within", "≥") as a, Formula("within", "≤") as b] if (
            a.parts == b.parts
        ):
            return a._replace(name="≥≤", slots=a.slots + b.slots)
    alike: dict[Formula, list[Formula]] = {}
    for part in parts:
        alike.setdefault(_filled(part, None), []).append(part)
    rolled = [part for group in alike.values() for part in _rolled(_QUANTIFIER[op], group)]
    if len(rolled) == 1 and op != "plus":
        return rolled[0]
    spread = (part.parts if part.op == op else (part,) for part in rolled)
    return Formula(op, parts=tuple(part for group in spread for part in group))


def _constants(formula: Formula) -> Iterator[Slot]:
    yield from (slot for slot in formula.slots if not isinstance(slot.value, Index))
    for part in formula.parts:
        yield from _constants(part)


def _filled(formula: Formula, values: Iterator[Value | Index] | None) -> Formula:
    """The formula with these values for its constants, or with blanks: its shape."""
    slots = tuple(
        slot if isinstance(slot.value, Index) else Slot(slot.sort, next(values) if values else "")
        for slot in formula.slots
    )
    return formula._replace(slots=slots, parts=tuple(_filled(p, values) for p in formula.parts))


def _depth(formula: Formula) -> int:
    return max([formula.level, *map(_depth, formula.parts)])


class _Variable(NamedTuple):
    sort: str
    values: tuple[Value, ...]


def _rolled(op: Op, group: list[Formula]) -> list[Formula]:
    """Parts of one shape under quantifiers, if their differences are regular."""
    if len(group) < 2 or len(set(group)) < len(group):
        return group
    columns = [
        _Variable(column[0].sort, tuple(s.value for s in column if not isinstance(s.value, Index)))
        for column in zip(*map(_constants, group), strict=True)
    ]
    variables: list[_Variable] = []
    for column in sorted(columns, key=_precedence):
        if len(set(column.values)) > 1 and all(_offset(column, v) is None for v in variables):
            variables.append(column)
    free = [variable for variable in variables if _is_independent(variable, variables)]
    tied = [variable for variable in variables if variable not in free]
    binders = [[variable] for variable in free] + [tied] * bool(tied)
    if any(v.sort == "set" for v in variables) or (tied and not _can_be_told(_rows(tied))):
        return group
    top = _depth(group[0]) + len(binders)

    def in_place_of(column: _Variable) -> Value | Index:
        for outer, binder in enumerate(binders):
            for place, variable in enumerate(binder):
                if (offset := _offset(column, variable)) is not None:
                    return Index(top - outer, place, offset)
        return column.values[0]

    body = _filled(group[0], map(in_place_of, columns))
    for outer, binder in reversed(list(enumerate(binders))):
        body = Formula(op, " ".join(v.sort for v in binder), _range(binder), (body,), top - outer)
    return [body]


def _precedence(column: _Variable) -> tuple[bool, int]:
    """Of columns that move together, the variable is the highest that is not a mere bound."""
    first = column.values[0]
    return column.sort in ("n", "set"), -first if column.sort == "t" and isinstance(
        first, int
    ) else 0


def _offset(column: _Variable, variable: _Variable) -> int | None:
    """By how much a column always exceeds a variable, if it follows it at all."""
    if column.values == variable.values:
        return 0
    gaps = {
        a - b if isinstance(a, int) and isinstance(b, int) else None
        for a, b in zip(column.values, variable.values, strict=True)
    }
    return gaps.pop() if len(gaps) == 1 else None


def _rows(variables: Sequence[_Variable]) -> list[tuple[Value, ...]]:
    return list(dict.fromkeys(zip(*(variable.values for variable in variables), strict=True)))


def _is_independent(variable: _Variable, variables: Sequence[_Variable]) -> bool:
    others = len(_rows([other for other in variables if other is not variable])) or 1
    return len(set(variable.values)) * others == len(variable.values)


def is_all_pairs(rows: Sequence[Value]) -> bool:
    """Whether the rows are all the ordered pairs of different members of one set."""
    firsts = {row[0] for row in rows if isinstance(row, tuple)}
    return len(firsts) > 2 and set(rows) == set(permutations(firsts, 2))


def _can_be_told(rows: Sequence[Value]) -> bool:
    return len(rows) <= _MOST_LISTED or is_all_pairs(rows)


def _range(binder: Sequence[_Variable]) -> tuple[Slot, ...]:
    if len(binder) > 1:
        return (Slot("set", tuple(_rows(binder))),)
    values = tuple(dict.fromkeys(binder[0].values))
    numbers = [value for value in values if isinstance(value, int)]
    if len(numbers) == len(values) and max(numbers) - min(numbers) + 1 == len(numbers):
        return Slot(binder[0].sort, min(numbers)), Slot(binder[0].sort, max(numbers))
    if suit := next((suit for cards, suit in _SUIT_OF.items() if cards == set(values)), None):
        return (Slot("u", suit),)
    return (Slot("set", values),)
