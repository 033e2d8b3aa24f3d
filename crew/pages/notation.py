"""A formula in words, laid out in lines, with a key to its facts."""

import re
from collections.abc import Iterator, Mapping
from typing import Final, NamedTuple, TypeAlias

from crew.logic import Term
from crew.model.cards import DECK, SET_WORDS, SUITS, Card, in_order
from crew.model.wording import listed
from crew.pages.folding import Formula, Index, Slot, Value, folded, is_all_pairs

_WIDTH: Final = 72
_NOUNS: Final = {
    "t": "trick",
    "s": "seat",
    "c": "card",
    "k": "task",
    "u": "suit",
    "m": "mark",
    "j": "column",
    "r": "role",
    "v": "kind",
}
_Names: TypeAlias = Mapping[tuple[int, int], str]


class Written(NamedTuple):
    """A formula's text, and what each kind of fact in it says."""

    text: str
    key: dict[str, str]


def sorts_in(vocabulary: Mapping[str, str]) -> dict[str, list[str]]:
    """The letters of each fact's arguments: `t` and `s` for ``wins(t, s)``."""
    words = (re.findall(r"\w+", fact) for fact in vocabulary)
    return {name: letters for name, *letters in words}


def written(term: Term, vocabulary: Mapping[str, str]) -> Written:
    """A term for people. The vocabulary says what facts such as ``wins(t, s)`` mean."""
    formula = folded(term, sorts_in(vocabulary))
    used = set(_facts(formula))
    key = {fact: meaning for fact, meaning in vocabulary.items() if fact.split("(")[0] in used}
    return Written("\n".join(_lines(formula, {}, _WIDTH)), key)


def _facts(formula: Formula) -> Iterator[str]:
    if formula.op == "fact":
        yield formula.name
    for part in formula.parts:
        yield from _facts(part)


def _lines(formula: Formula, names: _Names, width: int) -> list[str]:
    """One line if it fits, and otherwise a block whose indentation takes the place of brackets."""
    line = _line(formula, names)
    if len(line) <= width or formula.op == "fact":
        return [line]

    def block(head: str, part: Formula, inner: _Names = names) -> list[str]:
        lines = _lines(part, inner, width - 2)
        if len(lines) == 1 and len(head + lines[0]) < width:
            return [f"{head} {lines[0]}"]
        return [head, *(f"  {text}" for text in lines)]

    match formula:
        case Formula("not", parts=[Formula("some") as part]):
            head, inner = _binder(part, names, "for no")
            return block(head, part.parts[0], inner)
        case Formula("not", parts=[Formula("or") as part]):
            return ["none of:", *_bulleted(part, names, width)]
        case Formula("not", parts=[Formula("and") as part]):
            return ["not all of:", *_bulleted(part, names, width)]
        case Formula("iff", parts=[one, other]):
            return [*block("it holds that", one), *block("exactly when", other)]
        case Formula("not", parts=[part]):
            return block("it is not so that", part)
        case Formula("implies", parts=[premise, conclusion]):
            return [*block("if", premise), *block("then", conclusion)]
        case Formula("every" | "some" | "number", parts=[body]):
            head, inner = _binder(formula, names)
            return block(head, body, inner)
        case Formula("within", parts=[added, _]):
            return [*_lines(added, names, width), _bounds(formula, names)]
        case Formula("plus", parts=[Formula("number") as part]):
            return _lines(part, names, width)
    heads = {"and": "all of", "or": "one or more of", "plus": "the sum of"}
    return [f"{heads[formula.op]}:", *_bulleted(formula, names, width)]


def _bulleted(formula: Formula, names: _Names, width: int) -> list[str]:
    items = (_lines(part, names, width - 2) for part in formula.parts)
    return [f"{'  ' if n else '• '}{text}" for item in items for n, text in enumerate(item)]


def _line(formula: Formula, names: _Names) -> str:
    def operand(part: Formula) -> str:
        simple = part.op == "fact" or (part.op == "not" and part.parts[0].op == "fact")
        return _line(part, names) if simple else f"({_line(part, names)})"

    match formula:
        case Formula("fact", name, slots):
            return f"{name}({', '.join(_slot(s, names) for s in slots)})" if slots else name
        case Formula("not", parts=[Formula("some") as part]):
            head, inner = _binder(part, names, "for no")
            return f"{head} {_line(part.parts[0], inner)}"
        case Formula("not", parts=[part]):
            return f"not {operand(part)}"
        case Formula("implies", parts=[premise, conclusion]):
            return f"if {operand(premise)} then {operand(conclusion)}"
        case Formula("iff", parts=[one, other]):
            return f"{operand(one)} exactly when {operand(other)}"
        case Formula("every" | "some" | "number", parts=[body]):
            head, inner = _binder(formula, names)
            return f"{head} {_line(body, inner)}"
        case Formula("within", parts=[added, _]):
            return f"{operand(added)} {_bounds(formula, names)}"
        case Formula("plus", parts=[Formula("number") as part]):
            return _line(part, names)
        case Formula("plus"):
            return f"the sum of {', '.join(map(operand, formula.parts))}"
    return f" {formula.op} ".join(map(operand, formula.parts))


def _bounds(formula: Formula, names: _Names) -> str:
    bounds = [_slot(slot, names) for slot in formula.slots]
    words = [{"≥": "at least", "≤": "at most"}[sign] for sign in formula.name]
    if len(set(bounds)) < len(bounds):
        words, bounds = ["exactly"], bounds[:1]
    if (other := formula.parts[1]).parts:
        rival = f"({_line(other, names)})"
        bounds = [rival if bound == "0" else f"{bound} + {rival}" for bound in bounds]
    return "is " + listed(f"{word} {bound}" for word, bound in zip(words, bounds, strict=True))


def _binder(formula: Formula, names: _Names, phrase: str = "") -> tuple[str, _Names]:
    """A quantifier's words, and the names in force inside it."""
    inner, sorts = dict(names), formula.name.split()
    for place, name in enumerate(sorts):
        while name in inner.values():
            name += "\N{PRIME}"
        inner[formula.level, place] = name
    letters = [inner[formula.level, place] for place in range(len(sorts))]
    noun, counts = _NOUNS.get(sorts[0], "value"), formula.op == "number"
    phrase = phrase or ("the number of" if counts else f"for {formula.op}")
    value, end = formula.slots[0].value, " where" if counts else ":"
    if len(formula.slots) == 2:
        domain = f" in {_slot(formula.slots[0], names)}…{_slot(formula.slots[1], names)}"
    elif isinstance(value, Index) or not isinstance(value, tuple):
        domain = f" of suit {_slot(formula.slots[0], names)}"
    elif is_all_pairs(value):
        return f"{phrase} two different {noun}s {listed(letters)}{end}", inner
    elif len(sorts) > 1:
        return f"{phrase} ({', '.join(letters)}) in {_members(value)}{end}", inner
    else:
        domain = "" if set(value) in (set(DECK), set(SUITS)) else f" in {_members(value)}"
    return f"{phrase} {noun}{'s' * counts} {letters[0]}{domain}{end}", inner


def _members(values: tuple[Value, ...]) -> str:
    if all(value in DECK for value in values):
        values = in_order(Card(str(value)) for value in values)
        word = next((word for word, cards in SET_WORDS.items() if cards == set(values)), None)
        if word:
            return f"the {word}"
    told = (f"({', '.join(map(str, v))})" if isinstance(v, tuple) else str(v) for v in values)
    return "{" + ", ".join(told) + "}"


def _slot(slot: Slot, names: _Names) -> str:
    if not isinstance(slot.value, Index):
        return str(slot.value)
    level, place, offset = slot.value
    return names[level, place] + (f"{offset:+}".replace("-", "\N{MINUS SIGN}") if offset else "")
