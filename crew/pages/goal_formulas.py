"""A goal's tree as a formula. A phrase is printed and explained from its own class."""

import re
from dataclasses import fields
from inspect import getdoc
from typing import Any

from crew.model.goals import (
    ForEachSeat,
    ForEachSet,
    ForSomeSeat,
    ForSomeSet,
    Goal,
    Member,
    NamedCards,
    Phrase,
    Rival,
)
from crew.model.wording import plain
from crew.pages.notation import Formula, Written, bulleted, headed, phrased, stacked, summary


def goal_formula(goal: Goal) -> Written:
    """The claim that the constraints are given, before it is spelt out for a table."""
    key: dict[str, str] = {}
    return Written("\n".join(_formula(goal.claim, key).lines()), key)


def _formula(value: Any, key: dict[str, str]) -> Formula:
    """Each phrase that is printed by its name is added to the key."""

    def line(part: object) -> str:
        return _formula(part, key).line

    match value:
        case tuple():
            return Formula(f"[{', '.join(map(line, value))}]")
        case NamedCards(words, but):
            without = f" without {line(NamedCards(but))}" if but else ""
            return Formula(f"{{{', '.join(words)}}}{without}")
        case Member(role):
            return Formula(f'"{plain(role)}"')
        case Rival(tally, plus):
            return Formula(line(tally) + (f" + {plus}" if plus else ""))
        case ForEachSeat(name, among, claim):
            head = f"for every seat {line(Member(name))} in {line(among)}:"
            return headed(head, _formula(claim, key))
        case ForSomeSeat(name, claim):
            return headed(f"for some seat {line(Member(name))}:", _formula(claim, key))
        case ForEachSet(word, among, claim) | ForSomeSet(word, among, claim):
            which = "every" if isinstance(value, ForEachSet) else "some"
            head = f"for {which} set {{{word}}} in {line(among)}:"
            return headed(head, _formula(claim, key))
        case Phrase():
            return _by_its_fields(value, key)
    return Formula(plain(str(value)))


def _by_its_fields(phrase: Any, key: dict[str, str]) -> Formula:
    """A phrase heads its `claims`, its `claim` or its bounded `tally`. Any other is a call."""
    name = re.sub(r"\B(?=[A-Z])", "_", type(phrase).__name__).lower()
    parts = {
        field.name: part
        for field in fields(phrase)
        if (part := getattr(phrase, field.name)) != field.default or isinstance(part, int)
    }
    claims, claim, tests = (parts.pop(field, ()) for field in ("claims", "claim", "tests"))
    compares = "tally" in parts and not parts.keys().isdisjoint({"at_least", "at_most"})
    name = name.replace("_", " ") + " " if claims or claim or compares else name
    key[name.strip()] = summary(getdoc(phrase) or "")
    body = _compared(parts, key) if compares else _formula(claim, key) if claim else None
    arguments = []
    for field, part in parts.items():
        is_first = field == fields(phrase)[0].name and not isinstance(part, int)
        label = "" if is_first else field.replace("_", " ") + " "
        arguments.append(label + _formula(part, key).line)
    arguments += (_formula(test, key).line for test in tests)
    call = f"{name}({', '.join(arguments)})" if arguments else name.strip()
    if claims:
        return bulleted(f"{call}:", (_formula(each, key) for each in claims))
    if body:
        return headed(f"{call}:", body)
    apart = [(f"{name}:", stacked(map(Formula, arguments)))] if len(tests) > 1 else []
    return Formula(call, block=apart)


def _compared(parts: dict[str, object], key: dict[str, str]) -> Formula:
    """A tally and its bounds, which are taken out of the parts."""
    tally, least, most = parts.pop("tally"), parts.pop("at_least", 0), parts.pop("at_most", None)
    spare = parts.pop("spare", 0)
    bounds: dict[str, object]
    if least == most:
        bounds = {"is exactly": most}
    elif most is None:
        bounds = {"is at least": least}
    else:
        bounds = {"is at least": least, "and at most": most} if least else {"is at most": most}
    sides = {"": tally} | ({"+": spare} if spare else {}) | bounds
    return phrased(*((words, _formula(side, key)) for words, side in sides.items()))
